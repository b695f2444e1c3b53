import type { Bus } from '@hookyard/bus';
import { StartError } from '../process/lifetime.js';
import { withRemedy } from './remedies.js';

export const TOPIC_REMEDY =
  'Check HOOKYARD_TOPIC_PREFIX. `hookyard topics` prints the commands that make the topics, and kafka-configs.sh changes one. Hookyard makes them and raises their limits itself if HOOKYARD_MANAGE_TOPICS is true and the broker lets it.';

/** Makes and mends the topics where it may, and stops the start if one could still lose data. */
export async function prepareTopics(bus: Bus): Promise<void> {
  const faults = await bus
    .administer(async ({ topics }) => {
      await topics.prepare();
      return topics.faults();
    })
    .catch(withRemedy);
  if (faults.length > 0) throw new StartError([...faults, TOPIC_REMEDY].join('\n'));
}
