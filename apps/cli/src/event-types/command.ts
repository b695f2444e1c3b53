import type { Command } from 'commander';
import { repeated } from '../api/arguments.js';
import { apiCommand, connect, type Connection } from '../api/connect.js';
import { collect, WHOLE_PAGES } from '../api/find.js';
import { readJsonFile } from '../api/json-file.js';
import { printJson, report } from '../terminal/output.js';
import { printFields, printList } from '../terminal/tables.js';
import { addTraffic } from './traffic.js';

interface PutOptions extends Connection {
  description?: string;
  schema?: string;
  example?: string[];
  deprecated?: boolean;
  enforce?: boolean;
}

async function list(options: Connection): Promise<void> {
  printList(options, await collect(connect(options).list('/v1/event-types', WHOLE_PAGES)), {
    none: 'The catalogue is empty. See what to add with "hookyard event-types missing".',
    columns: {
      NAME: ({ name, deprecated }) => (deprecated ? `${name} (deprecated)` : name),
      SCHEMA: ({ schema, enforce }) => (enforce ? 'enforced' : schema.text === 'null' ? null : 'yes'),
      SHARED: ({ shared }) => (shared ? 'yes' : null),
      DESCRIPTION: ({ description }) => description?.split('\n')[0],
    },
  });
}

async function put(name: string, options: PutOptions): Promise<void> {
  const { description, deprecated, enforce } = options;
  const schema = options.schema === undefined ? undefined : await readJsonFile(options.schema);
  const examples = await Promise.all((options.example ?? []).map(readJsonFile));
  const body = { description, schema, examples, deprecated, enforce };
  const saved = await connect(options).put('/v1/event-types/{name}', { path: { name }, body });
  report(options, saved, `Saved ${name}${saved.shared ? ', for all accounts' : ''}.`);
}

export function addEventTypes(program: Command): void {
  const types = program.command('event-types').description('Keep the catalogue of event types.');
  const aboutOne = (name: string, description: string): Command =>
    apiCommand(types, name, description).argument('<type>', "the type's name");

  apiCommand(types, 'list', 'List them. This is the default.', true).action(list);

  aboutOne('show', 'Show its description, schema and examples.').action(
    async (name: string, options: Connection) =>
      printFields(options, await connect(options).get('/v1/event-types/{name}', { path: { name } })),
  );

  aboutOne('put', 'Add it, or replace all of it. For many, use "hookyard apply".')
    .option('--description <text>', 'what it means')
    .option('--schema <file>', 'the JSON Schema of its data, or - for standard input')
    .option('--example <file>', 'an example of its data. May be repeated', repeated)
    .option('--enforce', 'refuse events whose data fails the schema')
    .option('--deprecated', 'mark it as on its way out')
    .action(put);

  aboutOne('delete', 'Take it out of the catalogue.').action(async (name: string, options: Connection) => {
    await connect(options).delete('/v1/event-types/{name}', { path: { name } });
    report(options, { name }, `Deleted ${name}.`);
  });

  apiCommand(types, 'export', 'Print the catalogue as an OpenAPI document.').action(
    async (options: Connection) => printJson(await connect(options).get('/v1/catalogue/openapi.json')),
  );

  addTraffic(types);
}
