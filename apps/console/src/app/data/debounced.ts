import { useEffect, useState } from 'react';

const PAUSE_MS = 350;

/** Returns the text as it was when it last stopped changing. */
export function useDebounced(text: string): string {
  const [debounced, setDebounced] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setDebounced(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return debounced;
}
