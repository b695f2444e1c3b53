import { SystemFault } from '@hookyard/contracts';
import {
  connectKafka,
  createLog,
  Lifetime,
  type Rereading,
  type Settings,
  StartError,
  type Views,
} from '@hookyard/platform';
import { givenSettings } from '../serve/given-settings.js';
import { reachInstallation } from '../serve/installation.js';
import { showProgress } from './progress.js';

export interface Upkeep extends Views, Rereading {
  settings: Settings;
  lifetime: Lifetime;
}

/** Runs a maintenance command on an installation's servers. `work` must be safe to run again after an interruption. */
export function runUpkeep(command: string, work: (tools: Upkeep) => Promise<void>): Promise<never> {
  return Lifetime.runOnce(async (lifetime) => {
    const { signal } = lifetime;
    const settings = await reachInstallation(givenSettings(process.env), lifetime);
    const connected = await connectKafka(settings, createLog('warn'), lifetime);
    const unfinished = `It is not finished. Run it again: ${command}`;
    const warn = (): void => console.error(`\nStopped. ${unfinished}`);
    signal.addEventListener('abort', warn);
    try {
      await work({ ...connected, settings, lifetime, signal, progress: showProgress() });
    } catch (error) {
      throw error instanceof SystemFault ? new StartError(`\n${error.message}\n${unfinished}`) : error;
    } finally {
      signal.removeEventListener('abort', warn);
    }
  });
}
