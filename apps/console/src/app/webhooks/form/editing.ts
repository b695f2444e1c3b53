import type { Draft } from './draft';

/** What each group of the form's fields is given. */
export interface Editing {
  draft: Draft;
  /** What was loaded, which tells the secrets that can be kept. */
  stored: Draft;
  edit: (changes: Partial<Draft>) => void;
}

type TextName = {
  [Name in keyof Draft]: string extends Draft[Name] ? (Draft[Name] extends string ? Name : never) : never;
}[keyof Draft];

/** Returns a function that gives a text field the properties that tie it to the draft. */
export function textBinder({ draft, edit }: Editing) {
  return (name: TextName) => ({ name, value: draft[name], onText: (text: string) => edit({ [name]: text }) });
}
