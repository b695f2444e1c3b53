import { Argument, program } from 'commander';
import { serve, type ServeOptions } from './serve/serve.js';
import { services } from './serve/services.js';

program.name('hookyard').description('A self-hosted webhook platform.').showHelpAfterError();

program
  .command('serve')
  .description(
    'Run Hookyard. Kafka and Postgres are started too, unless KAFKA_BROKERS and DATABASE_URL name yours.',
  )
  .addArgument(new Argument('[services...]', 'run only these').choices(services.map(({ name }) => name)))
  .option('--local', 'let webhooks reach this machine (loopback addresses)')
  .action((names: string[], options: ServeOptions) => serve(names, options));

await program.parseAsync();
