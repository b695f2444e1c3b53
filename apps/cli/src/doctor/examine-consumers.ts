import type { Bus, Span } from '@hookyard/bus';
import { type ConsumerGroup, consumerGroups, Outage } from '@hookyard/contracts';
import type { Settings } from '@hookyard/platform';
import type { Finding } from './finding.js';

const check = 'consumers';
const LAG_WARNING_SECONDS = 60;

/** How long the oldest of these records has waited. */
async function oldestAgeSeconds(bus: Bus, unread: Span[]): Promise<number> {
  let oldest = Date.now();
  for (const span of unread) {
    try {
      const { value: [first] = [] } = await bus.scan(span).next();
      if (first) oldest = Math.min(oldest, Date.parse(first.at));
    } catch (error) {
      // Records of a producer's open transaction cannot be read yet, so only an outage counts as an error here.
      if (error instanceof Outage) throw error;
    }
  }
  return Math.floor((Date.now() - oldest) / 1000);
}

export function findingForGroup(
  group: ConsumerGroup,
  members: number,
  records: number,
  seconds: number,
): Finding {
  const lag = `${records} ${records === 1 ? 'record' : 'records'} behind`;
  if (members === 0)
    return {
      check,
      status: 'problem',
      message: `${group} is not running, and is ${lag}. Start it: \`hookyard serve\`, or \`hookyard serve ${group}\` by itself.`,
    };
  const state = `${group} runs in ${members} ${members === 1 ? 'process' : 'processes'}, ${lag}.`;
  return seconds < LAG_WARNING_SECONDS
    ? { check, status: 'ok', message: state }
    : {
        check,
        status: 'warning',
        message: `${state} The oldest has waited ${seconds} s. Look in its output for an outage, or run more instances of it.`,
      };
}

export async function* examineConsumers(bus: Bus, settings: Settings): AsyncGenerator<Finding> {
  for (const group of Object.keys(consumerGroups) as ConsumerGroup[]) {
    const [members, unread] = await bus.administer(
      async ({ positions }) => [await positions.members(group), await positions.unread(group)] as const,
    );
    // The notifier joins its consumer group only when a mail server is configured.
    if (group === 'notifier' && members === 0 && !settings.HOOKYARD_SMTP_URL) continue;
    const records = unread.reduce((sum, { from, to }) => sum + to - from, 0);
    yield findingForGroup(group, members, records, await oldestAgeSeconds(bus, unread));
  }
}
