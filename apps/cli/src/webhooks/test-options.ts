import type { Body } from '@hookyard/sdk';
import { type Command, Option } from 'commander';
import { wholeNumber } from '../api/arguments.js';
import { readJsonFile } from '../api/json-file.js';

export interface TestOptions {
  mailbox?: string;
  data?: string;
  latest?: boolean;
  document?: string;
  event?: string;
  type?: string;
  row?: number;
}

export function addTestOptions(command: Command): void {
  command
    .option('--mailbox <id>', 'the mailbox (default: the one that it was created in)')
    .addOption(
      new Option('--data <file>', "send this JSON as the event's data, or - for standard input").conflicts([
        'latest',
        'document',
        'event',
      ]),
    )
    .option('--latest', "send the mailbox's latest event that it takes")
    .option('--document <id>', "send this document's latest event")
    .option('--event <id>', 'send this logged event')
    .option('--type <type>', "the event's type, if the webhook takes several")
    .option('--row <number>', "of a table's rows, send this one", wholeNumber);
}

export async function testRequestOf(options: TestOptions): Promise<Body<'post', '/v1/webhooks/{id}/test'>> {
  const { mailbox, data, latest, document, event, type, row } = options;
  if (latest || document !== undefined || event !== undefined)
    return { mailbox, row, logged: { document, event, type } };
  if (data === undefined) return { mailbox, row, event: type === undefined ? undefined : { type } };
  return { mailbox, row, event: { type, data: await readJsonFile(data) } };
}
