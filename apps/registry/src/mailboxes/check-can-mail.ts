import { Problem } from '@hookyard/contracts';
import type { Settings } from '@hookyard/platform';

/** Refuses a mailbox's or a webhook's `notify` where no mail could be sent. */
export function checkCanMail(notify: object | null | undefined, settings: Settings): void {
  if (!notify || settings.HOOKYARD_SMTP_URL) return;
  const detail =
    'No SMTP server is set, so no mail could be sent. The operator sets HOOKYARD_SMTP_URL and HOOKYARD_MAIL_FROM.';
  throw Problem.field('/notify', detail, 'smtp_not_set');
}
