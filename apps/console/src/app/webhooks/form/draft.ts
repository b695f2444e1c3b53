import { type Body, ExactJson, type Schemas, type Sendable } from '@hookyard/sdk/client';
import { editsOf } from '../../data/edits';
import { syntaxErrorOf } from '../../json/source';
import { keptOrReplaced, MASK, type Secret, secretOf } from '../../secrets/secret';
import { readUrl, writeUrl } from '../../secrets/url-parts';
import { invalid } from '../../ui/invalid';
import type { Signature } from '../signatures';
import { type Trigger, usesTable } from '../triggers';
import { authDraftOf, authOf, tlsDraftOf, tlsOf } from './credentials-draft';

/** A webhook's settings as they stand in the form. */
export function draftOf(webhook?: Schemas['Webhook']) {
  const delays = webhook?.retry?.delays;
  const trigger: Trigger = webhook?.trigger ?? 'document.processed';
  const signatures: Signature[] = webhook?.signatures ?? [{ scheme: 'standard' }];
  return {
    trigger,
    tableField: webhook?.tableField ?? '',
    eventTypes: webhook?.eventTypes?.join(', ') ?? '',
    token: secretOf(webhook?.token),
    url: readUrl(webhook?.url ?? ''),
    name: webhook?.name ?? '',
    storedHeaders: Object.keys(webhook?.headers ?? {}).map((name): [name: string, value: Secret] => [
      name,
      null,
    ]),
    newHeaders: '',
    /** An admin's consent to send the stored secrets to the new receiver that the URL leads to. */
    keepSecrets: false,
    filter: webhook?.filter?.text ?? '',
    transform: webhook?.transform ?? '',
    auth: authDraftOf(webhook?.auth),
    tls: tlsDraftOf(webhook?.tls),
    signatures,
    /** The signing secret that a new webhook brings. */
    secret: '',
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

export const headerPointer = (name: string) => `/headers/${name.replaceAll('~', '~0')}`;

/** The new headers come first, so that the line numbers in the API's errors are those of their text area. */
function headersOf({ newHeaders, storedHeaders }: Draft): string | null {
  const newNames = newHeaders.split('\n').map((line) => line.split(':')[0]?.trim().toLowerCase());
  const stored = storedHeaders.map(([name, value]) => {
    if (newNames.includes(name.toLowerCase()))
      throw invalid('/headers', `${name} is stored already. Replace its value above.`);
    return `${name}: ${keptOrReplaced(value, headerPointer(name))}`;
  });
  return orNull([newHeaders, ...stored].join('\n'));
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
export function settingsOf(draft: Draft): Omit<Settings, 'keepSecrets'> & { url: string } {
  const { trigger } = draft;
  const task = trigger === 'task';
  const number = (name: 'timeoutSeconds' | 'maxConcurrency' | 'ratePerSecond') =>
    orNull(draft[name]) === null ? null : numberAt(`/${name}`, draft[name]);
  return {
    trigger,
    tableField: usesTable(trigger) ? orNull(draft.tableField) : null,
    eventTypes: trigger === 'event' && orNull(draft.eventTypes) ? wordsOf(draft.eventTypes) : null,
    token: task ? orNull(draft.token ?? MASK) : null,
    url: writeUrl(draft.url),
    name: orNull(draft.name),
    headers: headersOf(draft),
    filter: task ? null : filterOf(draft.filter),
    transform: task ? null : orNull(draft.transform),
    auth: authOf(draft.auth),
    tls: tlsOf(draft.tls),
    signatures: draft.signatures,
    secret: orNull(draft.secret),
    retry: retryOf(draft),
    timeoutSeconds: number('timeoutSeconds'),
    maxConcurrency: number('maxConcurrency'),
    ratePerSecond: number('ratePerSecond'),
    ordered: draft.ordered,
    category: orNull(draft.category),
  };
}

export function changesOf(before: Draft, after: Draft): Settings {
  return {
    ...editsOf(settingsOf(before), settingsOf(after)),
    ...(after.keepSecrets && { keepSecrets: true }),
  };
}
