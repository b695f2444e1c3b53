import type { RegistryView } from '@hookyard/views';
import type { Notice } from './notice.js';

/** The addresses that get a notice: those of its mailbox, if that had asked for this kind when the notice arose. */
export function recipientsOf(
  { account, mailbox, document, kind, at }: Notice,
  view: Pick<RegistryView, 'erasures' | 'mailbox'>,
): string[] {
  if (view.erasures.cover({ account, mailbox, document: document ?? null }, at)) return [];
  const { notify, notifySince } = view.mailbox(account, mailbox) ?? {};
  return notify?.on.includes(kind) && at >= (notifySince ?? '') ? notify.emails : [];
}
