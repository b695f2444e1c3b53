import { resolve } from 'node:path';
import { Installation, Receiver, type Tenant } from '@hookyard/testing';
import { shareServers } from './servers/share.js';

export const SETUP_MS = 300_000;
/** For a file that kills a process: the next one takes its partitions after 3 s, and not 10. */
export const SHORT_SESSION = { HOOKYARD_KAFKA_SESSION_SECONDS: '3' };
export const RESOLVER = `--require ${JSON.stringify(resolve('test/support/resolver.cjs'))}`;

/**
 * Gives a test file a database and topics of its own, and each of its tests a new account.
 * `start` runs the program on them: by default, all services in one process.
 * A file that breaks a server passes `provide`, which starts its own.
 */
export function useInstallation(
  env = {},
  start = (installation: Installation): Promise<unknown> => installation.serve(),
  provide = shareServers,
) {
  // A test that provokes an error in the program's output adds a pattern for it to `expectedErrors`.
  const context = { expectedErrors: [/Rejected a record/] } as {
    installation: Installation;
    tenant: Tenant;
    expectedErrors: RegExp[];
  };
  beforeAll(async () => {
    context.installation = new Installation(await provide(), { NODE_OPTIONS: RESOLVER, ...env });
    await start(context.installation);
  }, SETUP_MS);
  beforeEach(async () => {
    context.tenant = await context.installation.tenant();
  });
  afterEach(() => Receiver.closeAll());
  afterAll(async () => {
    const errors = context.installation.output.split('\n').filter((line) => /"level":[56]0/.test(line));
    await context.installation.destroy();
    expect(errors.filter((line) => !context.expectedErrors.some((pattern) => pattern.test(line)))).toEqual(
      [],
    );
  });
  return context;
}

export const INVOICE =
  '{"number":"1001","total":19.50,"Items":[{"sku":"A","total":7.00},{"sku":"B","total":12.50}]}';

export const kindsOf = ({ story }) => story.map(({ kind }) => kind);
