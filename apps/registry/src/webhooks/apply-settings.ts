import {
  type Mailbox,
  Problem,
  type Trigger,
  webhookDefaults,
  type WebhookPatch,
  type WebhookSettings,
} from '@hookyard/contracts';

type TableChoice = Pick<WebhookSettings, 'trigger' | 'tableField'>;

function usesTable(trigger: Trigger): boolean {
  return trigger.startsWith('table.');
}

/** The flattened and table triggers only make sense in a mailbox that has table fields. */
export function checkFits({ trigger, tableField }: TableChoice, mailbox: Mailbox): void {
  const named = `The mailbox ${JSON.stringify(mailbox.id)}`;
  if ((usesTable(trigger) || trigger.endsWith('.flattened')) && mailbox.tableFields.length === 0) {
    throw Problem.field(
      '/trigger',
      `${named} has no table fields, which ${trigger} needs. Set its tableFields first.`,
      'no_table_fields',
    );
  }
  if (usesTable(trigger) && !mailbox.tableFields.includes(tableField ?? '')) {
    throw Problem.field(
      '/tableField',
      `${named} has these table fields: ${mailbox.tableFields.join(', ')}. Name one of them.`,
    );
  }
}

/** The settings with a patch applied, checked against the mailboxes where the webhook is active. */
export function applySettings(
  current: WebhookSettings,
  patch: WebhookPatch,
  mailboxes: Mailbox[],
): WebhookSettings {
  const names = Object.keys(webhookDefaults) as (keyof WebhookSettings)[];
  const settings = Object.fromEntries(
    names.map((name) => [
      name,
      patch[name] === undefined ? current[name] : (patch[name] ?? webhookDefaults[name]),
    ]),
  ) as WebhookSettings;
  if (!usesTable(settings.trigger)) {
    if (patch.tableField)
      throw Problem.field('/tableField', 'Only the table triggers take a table field. Set the trigger too.');
    settings.tableField = null;
  } else if (settings.tableField === null) {
    const [only, other] = mailboxes[0]?.tableFields ?? [];
    if (mailboxes.length === 0)
      throw Problem.field('/tableField', 'A table trigger needs the name of its table field.');
    if (other === undefined) settings.tableField = only ?? null;
  }
  // A mailbox may since have lost its table fields, and that must not block an edit of something else.
  if (settings.trigger !== current.trigger || settings.tableField !== current.tableField) {
    for (const mailbox of mailboxes) checkFits(settings, mailbox);
  }
  return settings;
}
