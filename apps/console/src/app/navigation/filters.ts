import { useSearchParams } from 'react-router';

export interface Filters {
  get: (name: string) => string | undefined;
  pick: <Name extends string>(...names: Name[]) => Partial<Record<Name, string>>;
  /** The value, if it is one of the keys of `choices`. */
  oneOf: <Choice extends string>(name: string, choices: Record<Choice, unknown>) => Choice | undefined;
  set: (changes: Record<string, string | undefined>) => void;
}

/** A page's filters. They live in its URL, so that a view can be reloaded and passed on. */
export function useFilters(): Filters {
  const [search, setSearch] = useSearchParams();
  return {
    get: (name) => search.get(name) || undefined,
    pick: <Name extends string>(...names: Name[]) =>
      Object.fromEntries(
        [...search].filter(([name, value]) => value && names.includes(name as Name)),
      ) as Partial<Record<Name, string>>,
    oneOf: (name, choices) => keysOf(choices).find((choice) => choice === search.get(name)),
    set: (changes) => {
      // This reads the browser's URL, because the router's copy can lag behind two changes in quick succession.
      const next = new URLSearchParams(location.search);
      for (const [name, value] of Object.entries(changes)) {
        if (value) next.set(name, value);
        else next.delete(name);
      }
      setSearch(next, { preventScrollReset: true });
    },
  };
}

export function keysOf<Key extends string>(record: Record<Key, unknown>): Key[] {
  return Object.keys(record) as Key[];
}
