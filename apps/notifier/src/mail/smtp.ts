import { createTransport, type Transporter } from 'nodemailer';

const TIMEOUTS = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 30_000 };

export function smtpTransport(url: string): Transporter {
  return createTransport({ url, ...TIMEOUTS });
}

/**
 * Whether the server said that the recipient's address does not exist. The operator can fix any other refusal, such as
 * one of relaying or of the sender, so that mail is kept and tried again.
 */
export function isBadAddress({ command, response = '' }: { command?: string; response?: string }): boolean {
  return command === 'RCPT TO' && /^5\d\d[ -]5\.1\.[1-3]\b/.test(response);
}
