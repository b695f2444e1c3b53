import { maskCredentialUrls, type NoticeKind } from '@hookyard/contracts';
import type { PublicUrl } from '@hookyard/platform';
import type { Notice } from '../notices/notice.js';

/** The notices of one kind in one mailbox: how many, and the first few. */
export interface Section {
  mailbox: string;
  kind: NoticeKind;
  count: number;
  notices: Notice[];
}

const HEADINGS: Record<NoticeKind, [one: string, many: string]> = {
  template_needed: ['document needs a template', 'documents need a template'],
  export_failed: ['export failed', 'exports failed'],
  webhook_disabled: ['webhook was disabled', 'webhooks were disabled'],
};

function heading(kind: NoticeKind, count: number): string {
  return `${count} ${HEADINGS[kind][count === 1 ? 0 : 1]}`;
}

function linesOf({ mailbox, document, webhook, cause = '' }: Notice, url: PublicUrl): string[] {
  const label = maskCredentialUrls(webhook?.label ?? '');
  if (document === undefined)
    return [`- "${label}": ${cause}`, `  ${url.page('mailboxes', mailbox, 'webhooks', webhook?.id ?? '')}`];
  return [
    `- "${document}"${webhook ? ` to "${label}" (${cause})` : ''}`,
    `  ${url.page('documents', mailbox, document)}`,
  ];
}

/**
 * Writes one mail. It is plain text, so that nothing a user typed can become markup, and its subject holds no user's
 * text.
 */
export function digestOf(
  account: string,
  sections: Section[],
  url: PublicUrl,
): { subject: string; text: string } {
  const totals = new Map<NoticeKind, number>();
  for (const { kind, count } of sections) totals.set(kind, (totals.get(kind) ?? 0) + count);
  const paragraphs = sections.map(({ mailbox, kind, count, notices }) => [
    `In the mailbox "${mailbox}", ${heading(kind, count)}:`,
    ...notices.flatMap((notice) => linesOf(notice, url)),
    ...(count > notices.length ? [`and ${count - notices.length} more.`] : []),
  ]);
  const footer = [
    `These mailboxes of the account "${account}" have your address in their "notify". The links open the console, which asks for a key.`,
  ];
  return {
    subject: `Hookyard: ${Array.from(totals, ([kind, count]) => heading(kind, count)).join(', ')}`,
    text: `${[...paragraphs, footer].map((lines) => lines.join('\n')).join('\n\n')}\n`,
  };
}
