import type { Body, Schemas } from '@hookyard/sdk';
import type { Command } from 'commander';
import { commandsAbout } from '../api/about-one.js';
import { repeated } from '../api/arguments.js';
import { apiCommand, connect, type Connection } from '../api/connect.js';
import { collect, findWebhook, WHOLE_PAGES } from '../api/find.js';
import { report } from '../terminal/output.js';
import { printFields, printList } from '../terminal/tables.js';
import { addSecretOptions, printSecret, type SecretOptions } from './secret.js';
import { addTestOptions, type TestOptions } from './test-options.js';
import { testWebhook } from './test-webhook.js';

type Webhook = Schemas['Webhook'];
type NewWebhook = Body<'post', '/v1/webhooks'>;
type CreateOptions = Pick<NewWebhook, 'mailbox' | 'name' | 'trigger' | 'tableField' | 'secret'> & {
  signature?: Exclude<Webhook['signatures'][number]['scheme'], 'hmac'>[];
  header?: string[];
  eventType?: string[];
};

const SWITCHES = [
  ['hold', 'Keep its deliveries waiting.', { held: true }, 'Held'],
  ['release', 'Send what has waited.', { held: false }, 'Released'],
  ['disable', 'Stop sending to it, in every mailbox.', { disabled: true }, 'Disabled'],
  ['enable', 'Send to it again.', { disabled: false }, 'Enabled'],
] as const;

const MAILBOX_SWITCHES = [
  ['activate', "Send it a mailbox's events.", true, 'Activated'],
  ['pause', "Stop sending it a mailbox's events.", false, 'Paused'],
] as const;

function labelOf({ name, id }: Webhook): string {
  return name === null ? id : `"${name}"`;
}

function stateOf({ disabled, held, activeIn }: Webhook): string {
  if (disabled) return 'disabled';
  if (held) return 'held';
  return activeIn.length > 0 ? 'active' : 'paused';
}

async function list(options: Connection): Promise<void> {
  printList(options, await collect(connect(options).list('/v1/webhooks', WHOLE_PAGES)), {
    none: 'There are no webhooks. Make one with "hookyard webhooks create".',
    columns: {
      ID: ({ id }) => id,
      NAME: ({ name }) => name,
      STATE: stateOf,
      'ACTIVE IN': ({ activeIn }) => activeIn.join(', ') || null,
      TRIGGER: ({ trigger }) => trigger,
      URL: ({ url }) => url,
    },
  });
}

async function create(url: string, options: Connection & CreateOptions): Promise<void> {
  const { mailbox, name, trigger, tableField, header, eventType: eventTypes, secret } = options;
  const signatures = options.signature?.map((scheme) => ({ scheme }));
  const body = {
    url,
    mailbox,
    name,
    trigger,
    tableField,
    eventTypes,
    secret,
    signatures,
    headers: header?.join('\n'),
  };
  const made = await connect(options).post('/v1/webhooks', { body });
  const keys = [
    ...(secret ? [] : [`Its signing secret is ${made.secret}`]),
    ...(made.publicKey ? [`Its public key is ${made.publicKey}`] : []),
  ];
  report(options, made, `Created ${made.id}, active in ${mailbox}.`, ...keys);
}

export function addWebhooks(program: Command): void {
  const webhooks = program.command('webhooks').description('List and manage webhooks.');
  const aboutOne = commandsAbout(webhooks, 'webhook', findWebhook);

  apiCommand(webhooks, 'list', 'List them. This is the default.', true).action(list);

  aboutOne('show', 'Show its settings, with secrets masked.', (_, webhook, options) =>
    printFields(options, webhook),
  );

  apiCommand(webhooks, 'create', 'Create one. For all other settings, use "hookyard apply".')
    .argument('<endpoint>', 'the URL to send to')
    .requiredOption('--mailbox <id>', 'where it starts active')
    .option('--name <name>', 'what stories and commands call it')
    .option('--trigger <trigger>', 'what it is sent (default: document.processed)')
    .option('--table-field <field>', 'for a table trigger')
    .option('--event-type <pattern>', 'for the event trigger, such as order.*. May be repeated', repeated)
    .option('-H, --header <line>', 'a header, as "Name: value". May be repeated', repeated)
    .option('--secret <secret>', 'your own signing secret (default: a new one)')
    .option(
      '--signature <scheme>',
      'standard (the default), svix, ed25519, stripe or github. May be repeated',
      repeated,
    )
    .action(create);

  addTestOptions(
    aboutOne<TestOptions>(
      'test',
      'Send it a sample or a logged event, and wait for the answer.',
      testWebhook,
    ),
  );

  addSecretOptions(aboutOne<SecretOptions>('secret', 'Print its signing secret.', printSecret));

  for (const [name, description, active, done] of MAILBOX_SWITCHES) {
    aboutOne<{ mailbox?: string }>(name, description, async (api, webhook, options) => {
      const path = { id: webhook.id, mailbox: options.mailbox ?? webhook.mailbox };
      const changed = await api.put('/v1/mailboxes/{mailbox}/webhooks/{id}', { path, body: { active } });
      report(options, changed, `${done} ${labelOf(webhook)} in ${path.mailbox}.`);
    }).option('--mailbox <id>', 'the mailbox (default: the one that it was created in)');
  }

  for (const [name, description, body, done] of SWITCHES) {
    aboutOne(name, description, async (api, webhook, options) => {
      report(
        options,
        await api.patch('/v1/webhooks/{id}', { path: { id: webhook.id }, body }),
        `${done} ${labelOf(webhook)}.`,
      );
    });
  }

  aboutOne('delete', 'Delete it from every mailbox.', async (api, webhook, options) => {
    await api.delete('/v1/webhooks/{id}', { path: { id: webhook.id } });
    report(options, { id: webhook.id }, `Deleted ${labelOf(webhook)}.`);
  });
}
