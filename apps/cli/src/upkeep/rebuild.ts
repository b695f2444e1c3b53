import { audit, rebuildLog } from '@hookyard/audit';
import { connectPostgres, retentionMs } from '@hookyard/platform';
import { runUpkeep } from './upkeep.js';

export function rebuild(): Promise<never> {
  return runUpkeep('hookyard rebuild audit', async (tools) => {
    const { settings, lifetime } = tools;
    const database = await connectPostgres(audit, settings, lifetime);
    await rebuildLog({ ...tools, database, retentionMs: retentionMs(settings) });
    console.log('The log is rebuilt. Nothing was sent.');
  });
}
