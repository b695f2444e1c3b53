import type { Bus } from '@hookyard/bus';
import { StartError } from '../process/lifetime.js';
import type { Settings } from '../settings/settings.js';
import { withRemedy } from './remedies.js';
import { explainTopicFaults } from './topic-remedies.js';

/** Makes and mends the topics where it may, and stops the start if one could still lose data. */
export async function prepareTopics(bus: Bus, settings: Settings): Promise<void> {
  const lines = await bus
    .administer(async ({ topics }) => {
      const refusals = await topics.prepare();
      return explainTopicFaults(await topics.faults(), refusals, settings);
    })
    .catch(withRemedy);
  if (lines.length > 0) throw new StartError(lines.join('\n'));
}
