import type { Body, Hookyard, Schemas } from '@hookyard/sdk';
import type { Command } from 'commander';
import { repeated, wholeNumber } from '../api/arguments.js';
import { apiCommand, connect, type Connection } from '../api/connect.js';
import { EXIT, Failure } from '../terminal/failure.js';
import { report } from '../terminal/output.js';

type NewWebhook = Body<'post', '/v1/webhooks'>;
type Plain = 'mailbox' | 'name' | 'trigger' | 'tableField' | 'secret' | 'method' | 'format' | 'envelope';

interface CreateOptions extends Connection, Pick<NewWebhook, Plain> {
  signature?: Exclude<Schemas['Webhook']['signatures'][number]['scheme'], 'hmac'>[];
  header?: string[];
  eventType?: string[];
  channel?: string[];
  notify?: string[];
  batch?: number;
  message?: string;
  retryPolicy?: 'standard' | 'parseur';
}

async function readyTransform(api: Hookyard, id: string): Promise<string> {
  const { items } = await api.get('/v1/transforms');
  const found = items.find((ready) => ready.id === id);
  if (found) return found.transform;
  throw new Failure(`--message must be one of ${items.map((ready) => ready.id).join(', ')}.`, EXIT.usage);
}

async function create(endpoint: string, options: CreateOptions): Promise<void> {
  const api = connect(options);
  const { mailbox, name, trigger, tableField, secret, method, format, envelope } = options;
  const { notify, batch, message, retryPolicy } = options;
  const body: NewWebhook = {
    ...(endpoint === 'poll' ? { destination: { type: 'poll' } } : { url: endpoint }),
    ...{ mailbox, name, trigger, tableField, secret, method, format, envelope },
    eventTypes: options.eventType,
    channels: options.channel,
    signatures: options.signature?.map((scheme) => ({ scheme })),
    headers: options.header?.join('\n'),
    notify: notify && { emails: notify },
    batch: batch === undefined ? undefined : { max: batch },
    retry: retryPolicy && { policy: retryPolicy },
    transform: message && (await readyTransform(api, message)),
  };
  const made = await api.post('/v1/webhooks', { body });
  const keys = [
    ...(secret ? [] : [`Its signing secret is ${made.secret}`]),
    ...(made.publicKey ? [`Its public key is ${made.publicKey}`] : []),
  ];
  report(options, made, `Created ${made.id}, active in ${made.mailbox}.`, ...keys);
}

export function addCreate(webhooks: Command): void {
  apiCommand(webhooks, 'create', 'Create one. For all other settings, use "hookyard apply".')
    .argument('<endpoint>', 'the URL to send to, or poll for a receiver that fetches its messages')
    .option(
      '--event-type <pattern>',
      'the events that it gets, such as order.* or *. May be repeated',
      repeated,
    )
    .option('--channel <channel>', 'only events of this channel. May be repeated', repeated)
    .option('--mailbox <id>', 'where it starts active (default: default)')
    .option('--name <name>', 'what stories and commands call it')
    .option(
      '--trigger <trigger>',
      'what it is sent (default: event with --event-type, else document.processed)',
    )
    .option('--table-field <field>', 'for a table trigger')
    .option('-H, --header <line>', 'a header, as "Name: value". May be repeated', repeated)
    .option('--secret <secret>', 'your own signing secret (default: a new one)')
    .option(
      '--signature <scheme>',
      'standard (the default), svix, ed25519, stripe or github. May be repeated',
      repeated,
    )
    .option('--method <method>', 'POST (the default), PUT or PATCH')
    .option('--format <format>', 'json (the default), form or text')
    .option('--envelope <envelope>', 'none (the default), standard or cloudevents')
    .option('--batch <count>', 'send up to this many bodies in one array', wholeNumber)
    .option('--message <service>', 'send each event as a chat message: slack, teams or discord')
    .option('--retry-policy <policy>', 'standard or parseur')
    .option('--notify <email>', 'who hears that it fails. May be repeated', repeated)
    .action(create);
}
