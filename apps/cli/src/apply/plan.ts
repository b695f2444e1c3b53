import { type Mailbox, Problem } from '@hookyard/contracts';
import type { Hookyard } from '@hookyard/sdk';
import { collect, WHOLE_PAGES } from '../api/find.js';
import { type Change, type Kind, namesake, planEach } from './change.js';
import { planFlow } from './plan-flow.js';
import { planMailbox, settingsOf } from './plan-mailbox.js';
import { planWebhook } from './plan-webhook.js';
import type { Wanted } from './wanted.js';

/** The changes that make the account match, in the order to make them. It only reads. */
export async function plan(
  api: Hookyard,
  account: string,
  wanted: Wanted,
  prune: boolean,
): Promise<Change[]> {
  const [mailboxes, webhooks, flows] = await Promise.all([
    collect(api.list('/v1/mailboxes', WHOLE_PAGES)),
    collect(api.list('/v1/webhooks', WHOLE_PAGES)),
    collect(api.list('/v1/flows', WHOLE_PAGES)),
  ]);
  const afterwards = new Map<string, Mailbox>(
    (prune ? [] : mailboxes).map((mailbox) => [mailbox.id, mailbox]),
  );
  for (const mailbox of wanted.mailboxes)
    afterwards.set(mailbox.id, {
      id: mailbox.id,
      account,
      ...settingsOf(mailbox),
      notifySince: null,
      createdAt: '',
    });
  const mailboxNamed = (id: string, pointer: string): Mailbox => {
    const found = afterwards.get(id);
    if (found) return found;
    const why = mailboxes.some((mailbox) => mailbox.id === id)
      ? '--prune would delete the mailbox'
      : 'There is no mailbox';
    throw Problem.field(pointer, `${why} "${id}". Add it to the file's mailboxes.`);
  };

  const lacking = <Thing>(
    kind: Kind,
    things: Thing[],
    named: string[],
    nameOf: (thing: Thing) => string,
    remove: (thing: Thing) => Promise<unknown>,
  ): Change[] =>
    things
      .filter((thing) => !named.includes(nameOf(thing)))
      .map((thing) => ({
        action: prune ? 'delete' : 'keep',
        kind,
        name: nameOf(thing),
        fields: [],
        make: () => remove(thing),
      }));

  return [
    ...wanted.mailboxes.map((mailbox) =>
      planMailbox(
        api,
        mailbox,
        mailboxes.find(({ id }) => id === mailbox.id),
      ),
    ),
    ...(await planEach('webhooks', wanted.webhooks, (webhook) =>
      planWebhook(api, webhook, {
        existing: namesake('webhook', webhook.name, webhooks),
        mailboxes: webhook.activeIn.map((id) => mailboxNamed(id, '')),
        someMailbox: mailboxes[0]?.id,
      }),
    )),
    ...(await planEach('flows', wanted.flows, (flow) => {
      flow.steps?.forEach(
        (step, index) => step.type === 'emit' && mailboxNamed(step.mailbox, `/steps/${index}/mailbox`),
      );
      return planFlow(api, flow, namesake('flow', flow.name, flows));
    })),
    ...lacking(
      'flow',
      flows,
      wanted.flows.map(({ name }) => name),
      ({ name }) => name,
      ({ id }) => api.delete('/v1/flows/{id}', { path: { id } }),
    ),
    ...lacking(
      'webhook',
      webhooks,
      wanted.webhooks.map(({ name }) => name),
      ({ name, id }) => name ?? id,
      ({ id }) => api.delete('/v1/webhooks/{id}', { path: { id } }),
    ),
    ...lacking(
      'mailbox',
      mailboxes,
      wanted.mailboxes.map(({ id }) => id),
      ({ id }) => id,
      ({ id }) => api.delete('/v1/mailboxes/{mailbox}', { path: { mailbox: id } }),
    ),
  ];
}
