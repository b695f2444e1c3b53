import { type Mailbox, Problem, webhookDefaults, type WebhookSettings } from '@hookyard/contracts';
import { editWebhook } from '@hookyard/endpoint';
import { Json } from '@hookyard/json';
import { type Hookyard, HookyardError, type Schemas } from '@hookyard/sdk';
import { bodyOf, type Change } from './change.js';
import type { WantedWebhook } from './wanted.js';

type Whole = Omit<WebhookSettings, 'filter' | 'held' | 'disabled'> &
  Pick<WantedWebhook, 'url' | 'headers' | 'token' | 'held' | 'disabled'> & { filter: Json | null };

/**
 * Every field, with the defaults that a new webhook would get. The API's own code checks them on the way.
 * `held` and `disabled` get none, since someone on call, or a 410, may have set them.
 */
async function wholeOf(wanted: WantedWebhook, mailboxes: Mailbox[]): Promise<Whole> {
  const { fields } = await editWebhook(undefined, wanted, mailboxes, () => Promise.resolve(undefined));
  const names = Object.keys(webhookDefaults) as (keyof WebhookSettings)[];
  const settings = Object.fromEntries(names.map((name) => [name, fields[name]])) as WebhookSettings;
  const { url, headers = null, token = null, held, disabled } = wanted;
  return {
    ...settings,
    filter: settings.filter === null ? null : Json.fromText(settings.filter),
    url,
    headers,
    token,
    held,
    disabled,
  };
}

/** The API would check a trigger against the mailboxes as they are now, and the file may be about to change those. */
async function differingFields(api: Hookyard, whole: Whole, existing: Schemas['Webhook']): Promise<string[]> {
  const trigger =
    whole.trigger === 'event' || whole.trigger === 'task' ? whole.trigger : webhookDefaults.trigger;
  const { fields } = await api.post('/v1/webhooks/{id}/differences', {
    path: { id: existing.id },
    body: bodyOf({ ...whole, trigger, tableField: null }),
  });
  const own: string[] = (['trigger', 'tableField'] as const).filter((name) => whole[name] !== existing[name]);
  return [...fields.filter((name) => name !== 'trigger' && name !== 'tableField'), ...own];
}

/** Only the installation knows which addresses it may reach. A preview asks it, and sends nothing. */
async function checkTarget(api: Hookyard, url: string, mailbox: string): Promise<void> {
  await api
    .post('/v1/previews', { body: { mailbox, draft: { url }, event: { data: {} } } })
    .catch((error: unknown) => {
      if (!(error instanceof HookyardError && error.code === 'target_blocked')) throw error;
      throw Problem.field('/url', error.errors[0]?.detail ?? error.detail);
    });
}

async function setActive(api: Hookyard, id: string, mailboxes: string[], active: boolean): Promise<void> {
  for (const mailbox of mailboxes)
    await api.put('/v1/mailboxes/{mailbox}/webhooks/{id}', { path: { mailbox, id }, body: { active } });
}

interface Account {
  existing: Schemas['Webhook'] | undefined;
  /** Those that it is to be active in, as they will be. */
  mailboxes: Mailbox[];
  /** Any mailbox that exists already. A preview needs one. */
  someMailbox: string | undefined;
}

export async function planWebhook(
  api: Hookyard,
  wanted: WantedWebhook,
  { existing, mailboxes, someMailbox }: Account,
): Promise<Change> {
  const whole = await wholeOf(wanted, mailboxes);
  const about = { kind: 'webhook', name: wanted.name } as const;
  if (!existing) {
    if (someMailbox !== undefined) await checkTarget(api, whole.url, someMailbox);
    const [mailbox, ...others] = wanted.activeIn;
    const make = async (): Promise<void> => {
      const { id } = await api.post('/v1/webhooks', { body: bodyOf({ ...whole, mailbox }) });
      await setActive(api, id, others, true);
    };
    return { action: 'create', ...about, fields: [], make };
  }
  const { id, activeIn } = existing;
  const changed = await differingFields(api, whole, existing);
  const leaves = activeIn.filter((mailbox) => !wanted.activeIn.includes(mailbox));
  const joins = wanted.activeIn.filter((mailbox) => !activeIn.includes(mailbox));
  const fields = leaves.length + joins.length > 0 ? [...changed, 'activeIn'] : changed;
  // In this order, its trigger fits each mailbox that it is active in at every step.
  const make = async (): Promise<void> => {
    await setActive(api, id, leaves, false);
    if (changed.length > 0) await api.patch('/v1/webhooks/{id}', { path: { id }, body: bodyOf(whole) });
    await setActive(api, id, joins, true);
  };
  return { action: fields.length > 0 ? 'change' : 'none', ...about, fields, make };
}
