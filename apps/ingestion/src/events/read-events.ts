import { type EventInput, Problem, readEvent, structuredCloudEvent } from '@hookyard/contracts';
import { type Json, readJson, readJsonList } from '@hookyard/json';
import { type Settings, tooLarge } from '@hookyard/platform';
import { sliceIsOver, type Work } from '@hookyard/turns';

export type EventHeaders = Partial<Record<string, string>>;

/** An event, or why it is refused. */
export type CheckedEvent = EventInput | Problem;

type Limits = Pick<Settings, 'HOOKYARD_MAX_DEPTH' | 'HOOKYARD_MAX_EVENT_BYTES' | 'HOOKYARD_MAX_BATCH_EVENTS'>;

/** The limit on nesting applies to `data`, which lies one level into its event. */
function eventDepth(limits: Limits): number {
  return limits.HOOKYARD_MAX_DEPTH + 1;
}

function check(account: string, json: Json, limits: Limits): CheckedEvent {
  const limit = limits.HOOKYARD_MAX_EVENT_BYTES;
  if (json.bytes.length > limit) return tooLarge('The event', limit);
  try {
    const event = readEvent(json, undefined, limits.HOOKYARD_MAX_DEPTH);
    if ((event.account ?? account) === account) return event;
    return Problem.field('/account', "Not this key's account. Over HTTP, leave the account out.");
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}

/** Reads a request that holds one event, which may be a CloudEvent with its attributes in the headers. */
export function* readOne(
  account: string,
  body: Buffer,
  headers: EventHeaders,
  limits: Limits,
): Work<CheckedEvent> {
  const bytes = structuredCloudEvent('HTTP', headers, body, limits.HOOKYARD_MAX_DEPTH) ?? body;
  if (sliceIsOver()) yield;
  return check(account, readJson(bytes, eventDepth(limits)), limits);
}

/** Reads an array of events, or NDJSON. */
export function* readBatch(account: string, body: Buffer, limits: Limits): Work<CheckedEvent[]> {
  const limit = limits.HOOKYARD_MAX_BATCH_EVENTS;
  const items: CheckedEvent[] = [];
  for (const json of readJsonList(body, eventDepth(limits))) {
    if (items.length === limit)
      throw new Problem(413, 'too_large', `A batch may hold at most ${limit} events. Split it.`);
    items.push(check(account, json, limits));
    if (sliceIsOver()) yield;
  }
  return items;
}

/** Returns a batch's events if all are good. Otherwise it throws one problem that names every bad item. */
export function allOrNone(items: CheckedEvent[]): EventInput[] {
  const problems = items.filter((item) => item instanceof Problem);
  const worst = problems.find(({ status }) => status === 413) ?? problems[0];
  if (!worst) return items as EventInput[];
  const errors = items.flatMap((item, index) =>
    item instanceof Problem ? item.under(`/${index}`).errors : [],
  );
  throw Problem.invalid(errors, worst.code, worst.status);
}
