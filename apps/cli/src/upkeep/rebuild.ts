import { audit, rebuildLog } from '@hookyard/audit';
import { adoptCommits, commitsOf, connectPostgres, retentionMs } from '@hookyard/platform';
import { runUpkeep } from './upkeep.js';

export function rebuild(): Promise<never> {
  return runUpkeep('hookyard rebuild audit', async (tools) => {
    const { settings, lifetime } = tools;
    const database = await connectPostgres(audit, settings, lifetime);
    const commits = await commitsOf(audit, tools);
    await rebuildLog({ ...tools, database, retentionMs: retentionMs(settings) });
    await adoptCommits(database, commits);
    console.log('The log is rebuilt. Nothing was sent.');
  });
}
