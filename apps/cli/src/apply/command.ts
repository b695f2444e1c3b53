import type { Command } from 'commander';
import { apiCommand, connect, type Connection } from '../api/connect.js';
import type { ApplyOptions } from './apply.js';

const HELP = `
Webhooks and flows are matched by name. A field that the file leaves out gets its default,
but held, disabled and paused change only if the file names them.

  mailboxes:
    - id: invoices
  webhooks:
    - name: ERP
      mailbox: invoices
      url: https://erp.example.com/invoices
      headers:
        X-Api-Key: \${ERP_KEY}    # from the environment
  flows:
    - name: Orders
      steps:
        - { type: table, table: orders, mode: append }`;

export function addApply(program: Command): void {
  apiCommand(
    program,
    'apply',
    "Make an account's event types, mailboxes, webhooks and flows match a YAML file.",
  )
    .argument('<file>', 'the file, or - for standard input')
    .option('--dry-run', 'say what would change, and change nothing')
    .option('--prune', 'also delete what the file lacks')
    .addHelpText('after', HELP)
    .action(async (file: string, options: Connection & ApplyOptions) => {
      const api = connect(options);
      await (await import('./apply.js')).apply(api, file, options);
    });
}
