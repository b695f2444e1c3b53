import { KAFKA_CLIENT_FILE } from '@hookyard/embedded';
import { AddressGuard } from '@hookyard/endpoint';
import type { Settings } from '@hookyard/platform';
import { DEMO, DEMO_KEY_FILE } from '../sample/demo.js';
import { ENCRYPTION_KEY_FILE, type Installation, OPERATOR_KEY_FILE } from './installation.js';
import type { Serving } from './serving.js';

interface WelcomeOptions {
  /** The settings as the user gave them. */
  given: Settings;
  installation: Installation;
  url: string;
  workers: Serving['workers'];
  /** The names of the services that run. It is empty when all of them run. */
  names: string[];
  sample: boolean;
  /** A link that signs in to the console. */
  link: string | undefined;
}

function shellQuoted(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The example commands read the key from its file, so that the key itself is never printed. */
function exampleCommands(url: string, keyFile: string): string[] {
  const curl = `curl -H "Authorization: Bearer $(cat ${shellQuoted(keyFile)})"`;
  const event = `{"type":"document.processed","mailbox":"${DEMO.mailbox}","document":"inv-1002","data":{"number":"1002","total":42.00}}`;
  return [
    'Hand in an event of your own, then read its story:',
    `  ${curl} ${shellQuoted(`${url}/v1/events`)} -d '${event}'`,
    `  ${curl} ${shellQuoted(`${url}/v1/documents/${DEMO.mailbox}/inv-1002`)}`,
  ];
}

/** For each service that makes links, the service that answers them. */
const LINKS_LEAD_TO: Record<string, string> = {
  flows: 'ingestion',
  registry: 'console',
  notifier: 'console',
};

/** Without a public URL, a process makes links to its own port, where a service that runs elsewhere does not answer. */
function strayLinks(names: string[], url: string): string[] {
  const absent = Object.entries(LINKS_LEAD_TO).flatMap(([maker, target]) =>
    names.includes(maker) && !names.includes(target) ? [target] : [],
  );
  if (absent.length === 0) return [];
  return [
    `The links that this process makes lead to ${url}, which does not run ${[...new Set(absent)].join(' or ')}. Set HOOKYARD_PUBLIC_URL to the address in front of all services.`,
  ];
}

/** The text that `hookyard serve` prints once it is ready. */
export function welcome({
  given,
  installation: { settings, folder },
  url,
  workers,
  link,
  names,
  sample,
}: WelcomeOptions): string {
  const places = [
    !given.HOOKYARD_OPERATOR_KEY && `  Operator key    ${folder?.file(OPERATOR_KEY_FILE) ?? ''}`,
    !given.HOOKYARD_ENCRYPTION_KEY && `  Encryption key  ${folder?.file(ENCRYPTION_KEY_FILE) ?? ''}`,
    sample && `  Demo key        ${folder?.file(DEMO_KEY_FILE) ?? ''}`,
    !given.KAFKA_BROKERS &&
      `  Kafka           ${settings.KAFKA_BROKERS?.join(',') ?? ''}${given.HOOKYARD_KAFKA_OPEN ? ', open to every user of this machine' : ''}`,
    !given.KAFKA_BROKERS &&
      `  Kafka clients   kcat -F ${shellQuoted(folder?.file(KAFKA_CLIENT_FILE) ?? '')} -L`,
    ...workers.map(({ pid = 0, share }) => `  ${`Process ${pid}`.padEnd(15)} ${share.join(', ')}`),
  ].filter((line) => line !== false);
  const command = process.env.npm_lifecycle_event === 'start' ? 'npm start --' : 'npx hookyard serve';
  const local = new AddressGuard(settings.HOOKYARD_ALLOW_TARGETS).allows('127.0.0.1')
    ? 'Webhooks may reach servers on this machine.'
    : `Webhooks may not reach this machine. To send to a server of your own here, start with: ${command} --local`;
  const paragraphs = [
    places,
    sample && folder ? exampleCommands(url, folder.file(DEMO_KEY_FILE)) : [],
    folder ? [local] : [],
    given.HOOKYARD_PUBLIC_URL ? [] : strayLinks(names, url),
    link ? ['Open the console, signed in to the demo account for 8 hours:', `  ${link}`] : [],
    [`${['Hookyard', ...names].join(' ')} is ready at ${url}`],
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? [`\n${lines.join('\n')}`] : [])).join('\n');
}
