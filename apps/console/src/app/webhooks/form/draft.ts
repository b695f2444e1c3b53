import { type Body, ExactJson, type Schemas, type Sendable } from '@hookyard/sdk/client';
import { editsOf } from '../../data/edits';
import { syntaxErrorOf } from '../../json/source';
import { invalid } from '../../ui/form';
import { type Trigger, usesTable } from '../triggers';

/** A webhook's settings as they stand in the form. Stored secrets read `***`, which the API takes as "keep it". */
export function draftOf(webhook?: Schemas['Webhook']) {
  const delays = webhook?.retry?.delays;
  const trigger: Trigger = webhook?.trigger ?? 'document.processed';
  return {
    trigger,
    tableField: webhook?.tableField ?? '',
    eventTypes: webhook?.eventTypes?.join(', ') ?? '',
    token: webhook?.token ?? '',
    url: webhook?.url ?? '',
    name: webhook?.name ?? '',
    headers: Object.entries(webhook?.headers ?? {})
      .map(([name, value]) => `${name}: ${value}`)
      .join('\n'),
    filter: webhook?.filter?.text ?? '',
    transform: webhook?.transform ?? '',
    schedule: delays ? (delays.length > 0 ? 'own' : 'none') : 'default',
    delays: delays?.join(', ') ?? '',
    onReadTimeout: webhook?.retry?.onReadTimeout ?? false,
    recover: webhook?.retry?.recover ?? false,
    timeoutSeconds: String(webhook?.timeoutSeconds ?? ''),
    maxConcurrency: String(webhook?.maxConcurrency ?? ''),
    ratePerSecond: String(webhook?.ratePerSecond ?? ''),
    ordered: webhook?.ordered ?? false,
    category: webhook?.category ?? '',
  };
}
export type Draft = ReturnType<typeof draftOf>;

export type Settings = Exclude<Sendable<Body<'patch', '/v1/webhooks/{id}'>>, ExactJson>;

const orNull = (text: string) => (text.trim() === '' ? null : text);
const wordsOf = (text: string) => text.split(/[\s,;]+/).filter(Boolean);

function numberAt(pointer: string, text: string): number {
  if (/^\s*(\d+\.?\d*|\.\d+)\s*$/.test(text)) return Number(text);
  throw invalid(pointer, `"${text.trim()}" is not a plain number, such as 30 or 0.5.`);
}

function retryOf({ schedule, delays, onReadTimeout, recover }: Draft): Settings['retry'] {
  if (schedule === 'default' && !onReadTimeout && !recover) return null;
  const waits = schedule === 'own' ? wordsOf(delays).map((word) => numberAt('/retry/delays', word)) : [];
  if (schedule === 'own' && waits.length === 0)
    throw invalid('/retry/delays', 'Give at least one wait, in seconds.');
  return { delays: schedule === 'default' ? null : waits, onReadTimeout, recover };
}

function filterOf(text: string): ExactJson | null {
  if (text.trim() === '') return null;
  const error = syntaxErrorOf(text);
  if (error) throw invalid('/filter', error);
  return new ExactJson(text);
}

/**
 * Turns the form's values into settings, or throws an error that points at the invalid field. Settings that the trigger
 * does not take are cleared, because the form hides them.
 */
export function settingsOf(draft: Draft): Settings & { url: string } {
  const { trigger } = draft;
  const task = trigger === 'task';
  const number = (name: 'timeoutSeconds' | 'maxConcurrency' | 'ratePerSecond') =>
    orNull(draft[name]) === null ? null : numberAt(`/${name}`, draft[name]);
  return {
    trigger,
    tableField: usesTable(trigger) ? orNull(draft.tableField) : null,
    eventTypes: trigger === 'event' && orNull(draft.eventTypes) ? wordsOf(draft.eventTypes) : null,
    token: task ? orNull(draft.token) : null,
    url: draft.url,
    name: orNull(draft.name),
    headers: orNull(draft.headers),
    filter: task ? null : filterOf(draft.filter),
    transform: task ? null : orNull(draft.transform),
    retry: retryOf(draft),
    timeoutSeconds: number('timeoutSeconds'),
    maxConcurrency: number('maxConcurrency'),
    ratePerSecond: number('ratePerSecond'),
    ordered: draft.ordered,
    category: orNull(draft.category),
  };
}

export const changesOf = (before: Draft, after: Draft): Settings =>
  editsOf(settingsOf(before), settingsOf(after));
