import { mergeMetrics, whileSilent } from './merge-metrics.js';
import { Metrics } from './metrics.js';

async function snapshotOf({ attempts, queued, ready }) {
  const metrics = new Metrics();
  metrics.counterBy('attempts', 'Attempts.', 'outcome', ['succeeded'])('succeeded', attempts);
  metrics.seconds('duration', 'Durations.').observe(attempts);
  metrics.gauge('queue', 'Queued.', [], async () => [{ value: queued }]);
  metrics.gauge('ready', 'Ready.', [], async () => [{ value: ready }]);
  return JSON.parse(JSON.stringify(await metrics.snapshot()));
}

const own = (text) => text.split('\n').filter((line) => /^hookyard_(?!duration_seconds_bucket)/.test(line));

test('counts are summed, a gauge of the installation is not, and all must be ready', async () => {
  const snapshots = [
    await snapshotOf({ attempts: 2, queued: 7, ready: 1 }),
    await snapshotOf({ attempts: 3, queued: 7, ready: 0 }),
  ];
  const text = await mergeMetrics(snapshots);
  expect(own(text)).toEqual([
    'hookyard_attempts_total{outcome="succeeded"} 5',
    'hookyard_duration_seconds_sum 5',
    'hookyard_duration_seconds_count 2',
    'hookyard_queue 7',
    'hookyard_ready 0',
  ]);
  expect(text).toMatch(/^process_start_time_seconds \d{10}$/m);
});

test('a silent process keeps its counts, loses its gauges and is not ready', async () => {
  const snapshots = [
    await snapshotOf({ attempts: 2, queued: 1, ready: 1 }),
    whileSilent(await snapshotOf({ attempts: 3, queued: 7, ready: 1 })),
  ];
  expect(own(await mergeMetrics(snapshots))).toEqual([
    'hookyard_attempts_total{outcome="succeeded"} 5',
    'hookyard_duration_seconds_sum 5',
    'hookyard_duration_seconds_count 2',
    'hookyard_queue 1',
    'hookyard_ready 0',
  ]);
});
