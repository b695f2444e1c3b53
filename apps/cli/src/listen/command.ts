import { type Command, InvalidArgumentError } from 'commander';
import { timeOption } from '../api/arguments.js';
import { apiCommand, connect, type Connection } from '../api/connect.js';
import type { ListenOptions } from './listen.js';

const HELP = `
It asks Hookyard for the hooks, so this machine needs no open port.

Example:
  hookyard listen Orders --forward localhost:3000/webhooks`;

/** `3000` and `localhost:3000/in` are as good as whole URLs. */
export function targetOf(text: string): URL {
  const withHost = text.replace(/^:?(\d+)(?=$|\/)/, 'localhost:$1');
  const url = withHost.includes('://') ? withHost : `http://${withHost}`;
  if (/^https?:\/\/[^/]/i.test(url) && URL.canParse(url)) return new URL(url);
  throw new InvalidArgumentError('Give an HTTP URL, such as http://localhost:3000/webhooks.');
}

export function addListen(program: Command): void {
  apiCommand(program, 'listen', "Bring a flow's hooks to a server on this machine.")
    .argument('<flow>', 'its name or id')
    .requiredOption('--forward <url>', 'where to send each hook', targetOf)
    .addOption(timeOption('from'))
    .addHelpText('after', HELP)
    .action(async (flow: string, options: Connection & ListenOptions) => {
      const api = connect(options);
      await (await import('./listen.js')).listen(api, flow, options);
    });
}
