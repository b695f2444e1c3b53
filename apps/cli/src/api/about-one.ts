import type { Hookyard } from '@hookyard/sdk';
import type { Command } from 'commander';
import { apiCommand, connect, type Connection } from './connect.js';

type Act<Thing, Options> = (
  api: Hookyard,
  thing: Thing,
  options: Connection & Options,
) => Promise<void> | void;

/** Gives a function that adds subcommands, each about one thing that is given by its name or id. */
export function commandsAbout<Thing>(
  parent: Command,
  kind: string,
  find: (api: Hookyard, given: string) => Promise<Thing>,
): <Options>(name: string, description: string, act: Act<Thing, Options>) => Command {
  return (name, description, act) =>
    apiCommand(parent, name, description)
      .argument(`<${kind}>`, 'its name or id')
      .action(async (given: string, options: Parameters<typeof act>[2]) => {
        const api = connect(options);
        await act(api, await find(api, given), options);
      });
}
