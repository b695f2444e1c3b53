import { Problem } from '@hookyard/contracts';
import { stringify } from '@hookyard/json';
import { ExactJson, HookyardError } from '@hookyard/sdk';
import { Failure } from '../terminal/failure.js';

export type Kind = 'mailbox' | 'webhook' | 'flow';

/** One thing's way from what it is to what the file says. */
export interface Change {
  /** `keep` is for what the file lacks, and is not pruned. */
  action: 'create' | 'change' | 'delete' | 'keep' | 'none';
  kind: Kind;
  name: string;
  /** Those that differ, by name only, since their values may be secrets. */
  fields: string[];
  make: () => Promise<unknown>;
}

/** A request's body, with the exact numbers that the file had. */
export function bodyOf(value: unknown): ExactJson {
  return new ExactJson(stringify(value));
}

/** The one that has this name, if any. */
export function namesake<Thing extends { id: string; name: string | null }>(
  kind: Kind,
  name: string,
  all: Thing[],
): Thing | undefined {
  const found = all.filter((thing) => thing.name === name);
  if (found.length <= 1) return found[0];
  throw new Failure(
    `Several ${kind}s are named "${name}": ${found.map(({ id }) => id).join(', ')}. Rename or delete all but one.`,
  );
}

/** Plans each entry of a section, and points refusals at the entry that caused them. */
export async function planEach<Entry>(
  section: string,
  entries: Entry[],
  plan: (entry: Entry) => Promise<Change>,
): Promise<Change[]> {
  const changes: Change[] = [];
  for (const [index, entry] of entries.entries()) {
    try {
      changes.push(await plan(entry));
    } catch (error) {
      const refused =
        error instanceof HookyardError && error.status === 422
          ? new Problem(422, error.code, error.detail, error.errors)
          : error;
      throw refused instanceof Problem ? refused.under(`/${section}/${index}`) : error;
    }
  }
  return changes;
}
