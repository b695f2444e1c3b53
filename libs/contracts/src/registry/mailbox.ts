import { z } from 'zod';
import { displayName, instant, mailboxId, text } from '../api/fields.js';

export const mailbox = z
  .object({
    id: z.string(),
    account: z.string(),
    name: z.string().nullable(),
    tableFields: z.array(z.string()),
    createdAt: instant,
  })
  .meta({ id: 'Mailbox' });
export type Mailbox = z.infer<typeof mailbox>;

export const tableField = z.string().trim().pipe(text(200));

export const mailboxPatch = z.strictObject({
  name: displayName.nullish(),
  tableFields: z
    .array(tableField)
    .max(100)
    .nullable()
    .transform((fields) => [...new Set(fields)])
    .optional(),
});
export type MailboxPatch = z.output<typeof mailboxPatch>;

export const newMailbox = mailboxPatch.extend({ id: mailboxId });
export type NewMailbox = z.output<typeof newMailbox>;
