import type { Command } from 'commander';
import { timeOption } from '../api/arguments.js';
import { apiCommand, connect, type Connection } from '../api/connect.js';
import { collect, WHOLE_PAGES } from '../api/find.js';
import { timeOf } from '../log/story-lines.js';
import { Failure } from '../terminal/failure.js';
import { counted, note, printJson, report } from '../terminal/output.js';
import { printList } from '../terminal/tables.js';

type Options = Connection & { from?: string };

async function missing(options: Options): Promise<void> {
  const query = { ...WHOLE_PAGES.query, catalogued: 'false', from: options.from } as const;
  printList(options, await collect(connect(options).list('/v1/catalogue/traffic', { query })), {
    none: 'The catalogue has every type that the log has.',
    columns: {
      TYPE: ({ type }) => type,
      EVENTS: ({ count, countIsPartial }) => `${count.toLocaleString('en')}${countIsPartial ? '+' : ''}`,
      'LAST SEEN': ({ lastSeenAt }) => timeOf(lastSeenAt),
    },
  });
}

async function propose(type: string, options: Options): Promise<void> {
  const proposal = await connect(options).get('/v1/catalogue/proposal', {
    query: { type, from: options.from },
  });
  printJson(options.json ? proposal : proposal.schema);
  note(`Made from ${counted(proposal.samples, 'event')}.`);
}

async function check(type: string, options: Options): Promise<void> {
  const found = await connect(options).get('/v1/catalogue/departures', {
    query: { type, from: options.from },
  });
  const checked = counted(found.checked, 'event');
  if (found.departing === 0) {
    report(options, found, `No departure from the schema in the latest ${checked}.`);
    return;
  }
  if (options.json) printJson(found);
  else
    printList(options, found.groups, {
      none: '',
      columns: {
        EVENTS: ({ count }) => count,
        WHERE: ({ pointer }) => pointer || 'the data',
        CAUSE: ({ detail }) => detail,
        LATEST: ({ events }) => events[0]?.id,
      },
    });
  throw new Failure(`${found.departing} of the latest ${checked} did not fit the schema.`);
}

/** The commands that compare the catalogue with the events in the log. */
export function addTraffic(types: Command): void {
  apiCommand(types, 'missing', 'List the types that real events have and the catalogue lacks.')
    .addOption(timeOption('from'))
    .action(missing);

  for (const [name, description, act] of [
    ['propose', "Print a JSON Schema that is made from a type's latest events.", propose],
    ['check', "Say where a type's latest events depart from its schema, and exit with 1 if any does.", check],
  ] as const)
    apiCommand(types, name, description)
      .argument('<type>', "the type's name")
      .addOption(timeOption('from'))
      .action(act);
}
