import { validate } from '../api/validate.js';
import { mailboxPatch } from './mailbox.js';

test.each(['Ops <ops@example.com>', 'a@example.com, b@example.com', 'a@example.com\r\nBcc: b@example.com'])(
  '%j is not an address for notices',
  (email) => {
    expect(() => validate(mailboxPatch, { notify: { emails: [email] } })).toThrow(
      expect.objectContaining({
        status: 422,
        errors: [expect.objectContaining({ pointer: '/notify/emails/0' })],
      }),
    );
  },
);
