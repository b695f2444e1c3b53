import { listStats } from '../../apps/audit/src/operations/list-stats.js';
import { eventAt, reader, rendering, second, useLog } from '../support/log-records.js';

const log = useLog();
const TRANSFORM_FAILED = { status: 'failed', error: 'transform_failed' };

test.each([
  ['only failures before the request', [TRANSFORM_FAILED, TRANSFORM_FAILED], [2, 0, 2, 2, 0, null]],
  ['one beside a success', ['succeeded', TRANSFORM_FAILED], [2, 1, 1, 1, 0.5, 7]],
  ['failed requests', ['succeeded', 'retrying', 'retrying', 'failed'], [4, 1, 1, 0, 0.25, 7]],
  [
    'an attempt that a crash interrupted',
    ['succeeded', { status: 'retrying', error: 'interrupted' }],
    [1, 1, 0, 0, 1, 7],
  ],
  ['a hold and a cancel', ['succeeded', 'held', 'cancelled'], [1, 1, 0, 0, 1, 7]],
])('%s', async (_, deliveries, [attempts, succeeded, failed, failedBeforeRequest, successRate, p50Ms]) => {
  await log.write(rendering(eventAt(1), deliveries));
  for (const by of ['webhook', 'none']) {
    const { items } = await listStats(log.database, reader, {
      by,
      interval: 'day',
      from: second(0),
      limit: 10,
    });
    expect(items).toMatchObject([{ attempts, succeeded, failed, failedBeforeRequest, successRate, p50Ms }]);
  }
});
