import {
  createBus,
  createLog,
  Lifetime,
  openViews,
  readSettings,
  type Settings,
  StartError,
} from '@hookyard/platform';
import { reachInstallation } from '../serve/installation.js';
import { examineConsumers } from './examine-consumers.js';
import { examineKeys } from './examine-keys.js';
import { examinePostgres } from './examine-postgres.js';
import { examineTopics } from './examine-topics.js';
import { type Finding, problemsOf } from './finding.js';

/** A failure ends one examination, and the others go on. */
async function* contained(
  check: Finding['check'],
  findings: AsyncIterable<Finding> | Iterable<Finding>,
): AsyncGenerator<Finding> {
  try {
    yield* findings;
  } catch (error) {
    yield* await problemsOf(check, error);
  }
}

async function* examineKafka(settings: Settings, lifetime: Lifetime): AsyncGenerator<Finding> {
  const log = createLog('silent');
  const bus = createBus(settings, log, lifetime);
  const topics = await examineTopics(bus);
  yield* topics;
  // The rest reads those topics.
  if (topics.some(({ status }) => status === 'problem')) return;
  yield* contained('keys', examineKeys(settings, await openViews(bus, log, lifetime)));
  yield* examineConsumers(bus, settings);
}

async function* examine(lifetime: Lifetime): AsyncGenerator<Finding> {
  const settings = await reachInstallation(readSettings(process.env), lifetime);
  yield { check: 'settings', status: 'ok', message: 'The settings are valid.' };
  yield* contained('postgres', examinePostgres(settings, lifetime));
  yield* contained('kafka', examineKafka(settings, lifetime));
}

/** Checks an installation and changes nothing. It fails if it finds a problem, and not for a warning. */
export function doctor({ json = false }: { json?: boolean }): Promise<never> {
  return Lifetime.runOnce(async (lifetime) => {
    const findings: Finding[] = [];
    for await (const finding of contained('settings', examine(lifetime))) {
      findings.push(finding);
      if (!json) console.log(`${finding.status.padEnd(9)}${finding.check.padEnd(11)}${finding.message}`);
    }
    const problems = findings.filter(({ status }) => status === 'problem').length;
    if (json) console.log(JSON.stringify({ healthy: problems === 0, findings }, null, 2));
    if (problems > 0) throw new StartError(`Found ${problems} ${problems === 1 ? 'problem' : 'problems'}.`);
  });
}
