import type { Command } from 'commander';
import { apiCommand, connect, type Connection } from '../api/connect.js';
import type { SendOptions } from './send.js';

const HELP = `
A file holds one event, an array of events, or one event after another (NDJSON):
  {"type": "document.processed", "mailbox": "invoices", "document": "inv-7", "data": {"total": 7.00}}

Examples:
  hookyard send event.json
  hookyard send 'exports/**/*.ndjson' --idempotency-key march-import
  produce-events | hookyard send --mailbox invoices`;

export function addSend(program: Command): void {
  apiCommand(program, 'send', 'Hand in events from files or standard input.')
    .argument('[files...]', 'files or globs. With none, or with -, standard input')
    .option('--mailbox <id>', 'for events that name no mailbox')
    .option('--type <type>', 'for events that name no type')
    .option(
      '--idempotency-key <key>',
      'gives events with no id the ids <key>:0, <key>:1 and so on, so that sending them again is safe',
    )
    .addHelpText('after', HELP)
    .action(async (files: string[], options: Connection & SendOptions) => {
      const api = connect(options);
      await (await import('./send.js')).send(api, files, options);
    });
}
