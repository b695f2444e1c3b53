import { maskCredentialUrls, type NoticeKind } from '@hookyard/contracts';
import type { PublicUrl } from '@hookyard/platform';
import type { Notice } from '../notices/notice.js';
import { ALL_ACCOUNTS } from '../notices/recipients.js';

/** The notices of one kind in one mailbox, or for the operator in all: how many, and the first few. */
export interface Section {
  mailbox: string;
  kind: NoticeKind;
  count: number;
  notices: Notice[];
}

const HEADINGS: Record<NoticeKind, [one: string, many: string]> = {
  template_needed: ['document needs a template', 'documents need a template'],
  export_failed: ['export failed', 'exports failed'],
  webhook_failing: ['webhook is failing', 'webhooks are failing'],
  webhook_recovered: ['webhook has recovered', 'webhooks have recovered'],
  webhook_disabled: ['webhook was disabled', 'webhooks were disabled'],
};

const ADVICE: Partial<Record<NoticeKind, string>> = {
  webhook_failing:
    'Check the endpoint, or mend the webhook and send a test. Its page shows what waits for a retry and what has failed.',
  webhook_recovered:
    'What waits for a retry goes out by itself. If its page still shows failed deliveries, replay them.',
  webhook_disabled:
    'It gets no new events, and what was waiting is held. Mend the endpoint, enable the webhook, and replay what it missed: the console offers that, and in the API it is a replay of "undelivered".',
};

function heading(kind: NoticeKind, count: number): string {
  return `${count} ${HEADINGS[kind][count === 1 ? 0 : 1]}`;
}

/** A cause may quote an endpoint's header, which must not be able to start a line that looks like the mail's own. */
function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ');
}

function linesOf(notice: Notice, namesAccount: boolean, url: PublicUrl): string[] {
  const { account, mailbox, document, webhook, cause = '', at, disablesAt } = notice;
  const label = oneLine(maskCredentialUrls(webhook?.label ?? ''));
  if (document !== undefined)
    return [
      `- "${document}"${webhook ? ` to "${label}" (${cause})` : ''}`,
      `  ${url.page('documents', mailbox, document)}`,
    ];
  const threat =
    disablesAt === undefined ? '' : ` If it goes on failing, it is disabled at about ${disablesAt}.`;
  return [
    `- "${label}"${namesAccount ? ` of the account "${account}"` : ''}: ${oneLine(cause)}`,
    `  At ${at}.${threat}`,
    `  ${url.page('mailboxes', mailbox, 'webhooks', webhook?.id ?? '')}`,
  ];
}

function footerOf(account: string, sections: Section[]): string {
  if (account === ALL_ACCOUNTS) return 'Your address is in HOOKYARD_OPERATOR_EMAILS.';
  const who = sections.some(({ kind }) => kind in ADVICE) ? 'webhooks or mailboxes' : 'mailboxes';
  return `These ${who} of the account "${account}" have your address in their "notify".`;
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
  const isOperators = account === ALL_ACCOUNTS;
  const totals = new Map<NoticeKind, number>();
  for (const { kind, count } of sections) totals.set(kind, (totals.get(kind) ?? 0) + count);
  const paragraphs = sections.map(({ mailbox, kind, count, notices }) => [
    `${isOperators ? 'In all accounts' : `In the mailbox "${mailbox}"`}, ${heading(kind, count)}:`,
    ...notices.flatMap((notice) => linesOf(notice, isOperators, url)),
    ...(count > notices.length ? [`and ${count - notices.length} more.`] : []),
    ...[ADVICE[kind] ?? []].flat(),
  ]);
  const footer = [`${footerOf(account, sections)} The links open the console, which asks for a key.`];
  return {
    subject: `Hookyard: ${Array.from(totals, ([kind, count]) => heading(kind, count)).join(', ')}`,
    text: `${[...paragraphs, footer].map((lines) => lines.join('\n')).join('\n\n')}\n`,
  };
}
