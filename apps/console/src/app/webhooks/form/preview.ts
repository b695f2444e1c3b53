import type { Answer, Hookyard } from '@hookyard/sdk/client';
import { useState } from 'react';
import { useRead } from '../../data/queries';
import { useDebounced } from '../../data/debounced';
import { isMissing } from '../../session/connection';
import type { Options } from '../../ui/fields';
import { takesProcessed, type Trigger } from '../triggers';
import { changesOf, type Draft, settingsOf } from './draft';

const DOCUMENT = 'document:';
const RECENT_DOCUMENTS = 10;

/** What the preview renders: a recent document, the latest event that the trigger takes, or a made-up one. */
export function useSource(mailbox: string, trigger: Trigger) {
  const [chosen, choose] = useState<string>();
  const recent = useRead(['recent documents', mailbox], (api) =>
    api.get('/v1/documents', { query: { mailbox, limit: RECENT_DOCUMENTS } }),
  );
  const documents = (recent.data?.items ?? []).filter(({ eventType }) => eventType === 'document.processed');
  const logged: Options<string> = takesProcessed(trigger)
    ? documents.map(({ id }) => [DOCUMENT + id, id])
    : [['latest', 'The latest event']];
  const options: Options<string> = [...logged, ['sample', 'A made-up sample']];
  const [value = 'sample'] = options.find(([option]) => option === chosen) ?? options[0] ?? [];
  return {
    value,
    options,
    choose,
    ready: !recent.isPending,
    document: value.startsWith(DOCUMENT) ? value.slice(DOCUMENT.length) : undefined,
  };
}
export type Source = ReturnType<typeof useSource>;

interface Subject {
  mailbox: string;
  saved: { id: string; draft: Draft } | undefined;
  source: Source;
}

async function render(
  api: Hookyard,
  draft: Draft,
  { mailbox, saved, source }: Subject,
  signal: AbortSignal,
): Promise<Answer<'post', '/v1/previews'> & { madeUp: boolean }> {
  const body = {
    mailbox,
    webhook: saved?.id,
    draft: saved ? changesOf(saved.draft, draft) : settingsOf(draft),
  };
  if (source.value !== 'sample') {
    try {
      return {
        ...(await api.post('/v1/previews', {
          body: { ...body, logged: { document: source.document } },
          signal,
        })),
        madeUp: false,
      };
    } catch (error) {
      if (!isMissing(error)) throw error;
    }
  }
  return { ...(await api.post('/v1/previews', { body, signal })), madeUp: true };
}

/** The request that the form would make, as of the last pause in typing. */
export function usePreview(draft: Draft, subject: Subject) {
  const debounced = useDebounced(JSON.stringify(draft));
  const shown = JSON.parse(debounced) as Draft;
  const enabled = shown.url.some((part) => part !== '') && subject.source.ready;
  const query = useRead(
    ['preview', subject.mailbox, subject.saved?.id, subject.source.value, debounced],
    (api, signal) => render(api, shown, subject, signal),
    { enabled, keepPrevious: true },
  );
  return { query, enabled };
}
