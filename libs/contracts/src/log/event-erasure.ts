import { z } from 'zod';
import { derive, eventKey } from '../ids.js';

/** The events that an erasure names: all with an id, those of one type among them, or just the one from one source. */
export const erasedEvents = z.object({
  mailbox: z.string(),
  event: z.string(),
  type: z.string().optional(),
  /** Only beside a type. It is empty for the event that has no source. */
  source: z.string().optional(),
});
export type ErasedEvents = z.infer<typeof erasedEvents>;

/** The key of the mark that erases these events. With a source, it is the key of that one event. */
export function eventMarkKey(account: string, { mailbox, event: id, type, source }: ErasedEvents): string {
  return type === undefined || source === undefined
    ? derive('events', account, mailbox, type ?? null, id, null)
    : eventKey({ account, mailbox, type, id, source: source === '' ? undefined : source });
}

/** The keys of all marks that would erase what a rejected record names, the widest first. */
export function eventMarkKeys(
  account: string,
  { mailbox, event, type, source = '' }: ErasedEvents,
): string[] {
  const narrower = type === undefined ? [] : [{ type }, { type, source }];
  return [{}, ...narrower].map((rest) => eventMarkKey(account, { mailbox, event, ...rest }));
}
