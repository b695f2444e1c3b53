export type Theme = 'system' | 'light' | 'dark';

const ITEM = 'hookyard.theme';

export function storedTheme(): Theme {
  const stored = localStorage.getItem(ITEM);
  return stored === 'light' || stored === 'dark' ? stored : 'system';
}

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  localStorage.setItem(ITEM, theme);
}
