import {
  displayName,
  type FieldError,
  mailboxId,
  newFlow,
  newMailbox,
  newWebhook,
  Problem,
  validate,
} from '@hookyard/contracts';
import { z } from 'zod';

const webhook = newWebhook
  .extend({
    name: displayName,
    mailbox: mailboxId.optional(),
    activeIn: z.array(mailboxId).min(1).optional(),
  })
  .refine(({ mailbox, activeIn }) => (mailbox === undefined) !== (activeIn === undefined), {
    error: 'Give one of mailbox and activeIn, a list of mailboxes.',
  })
  .transform(({ mailbox, activeIn, ...fields }) => ({
    ...fields,
    activeIn: [...new Set(activeIn ?? [mailbox ?? ''])],
  }));

function section<Entry>(entry: z.ZodType<Entry>): z.ZodType<Entry[]> {
  return z
    .array(entry)
    .nullish()
    .transform((entries) => entries ?? []);
}

const file = z.strictObject({
  mailboxes: section(newMailbox),
  webhooks: section(webhook),
  flows: section(newFlow),
});

/** What a file asks for, read by the API's own schemas. */
export type Wanted = z.output<typeof file>;
export type WantedWebhook = z.output<typeof webhook>;

function repeats(section: string, field: string, values: string[]): FieldError[] {
  return values.flatMap((value, index) =>
    values.indexOf(value) < index
      ? [{ pointer: `/${section}/${index}/${field}`, detail: `"${value}" is in the file twice.` }]
      : [],
  );
}

export function readWanted(value: unknown): Wanted {
  // With --prune, a file that a failed command left empty would delete everything.
  if (value === null || (typeof value === 'object' && Object.keys(value).length === 0))
    throw Problem.field('', 'The file is empty. It needs mailboxes, webhooks or flows.');
  const wanted = validate(file, value);
  const faults = [
    ...repeats(
      'mailboxes',
      'id',
      wanted.mailboxes.map(({ id }) => id),
    ),
    ...repeats(
      'webhooks',
      'name',
      wanted.webhooks.map(({ name }) => name),
    ),
    ...repeats(
      'flows',
      'name',
      wanted.flows.map(({ name }) => name),
    ),
  ];
  if (faults.length > 0) throw Problem.invalid(faults);
  return wanted;
}
