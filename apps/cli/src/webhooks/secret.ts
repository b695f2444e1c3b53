import type { Hookyard, Schemas } from '@hookyard/sdk';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Connection } from '../api/connect.js';
import { Failure } from '../terminal/failure.js';
import { report } from '../terminal/output.js';

export interface SecretOptions {
  rotate?: boolean;
  to?: string;
  overlap?: number;
  publicKey?: boolean;
}

function secondsOf(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a number of seconds, such as 3600.');
}

export function addSecretOptions(command: Command): void {
  command
    .option('--rotate', 'make a new one. The old one also signs for a day')
    .addOption(new Option('--to <secret>', 'rotate to your own').implies({ rotate: true }))
    .addOption(
      new Option('--overlap <seconds>', 'rotate, with the old one signing for this long')
        .argParser(secondsOf)
        .implies({ rotate: true }),
    )
    .option('--public-key', 'print the public key of its ed25519 signature instead');
}

export async function printSecret(
  api: Hookyard,
  { id, signatures }: Schemas['Webhook'],
  options: Connection & SecretOptions,
): Promise<void> {
  if (options.publicKey && !signatures.some(({ scheme }) => scheme === 'ed25519'))
    throw new Failure('This webhook has no public key, since it does not sign with ed25519.');
  const call = { path: { id } };
  const answer = await (options.rotate
    ? api.post('/v1/webhooks/{id}/secret/rotate', {
        ...call,
        body: { secret: options.to, overlapSeconds: options.overlap },
      })
    : api.get('/v1/webhooks/{id}/secret', call));
  report(options, answer, (options.publicKey ? answer.publicKey : answer.secret) ?? '');
}
