import type { Hookyard, Schemas } from '@hookyard/sdk/client';
import { isMissing } from '../session/connection';
import { useSession } from '../session/session';

export type EventType = Schemas['EventType'];

/** Returns whether the user may change a type. A shared one is changed only by the operator, on all accounts. */
export function useMayChange() {
  const { may, account } = useSession();
  return ({ shared }: EventType) => may('admin') && (!shared || account === undefined);
}

/** The text of a type's schema. The client gives a missing one as the exact JSON `null`. */
export function schemaOf({ schema }: EventType): string | undefined {
  return schema.text === 'null' ? undefined : schema.text;
}

export async function findType(api: Hookyard, name: string): Promise<EventType | undefined> {
  try {
    return await api.get('/v1/event-types/{name}', { path: { name } });
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}
