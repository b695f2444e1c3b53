import { pendingRow, progressEntry, progressRow } from './delivery-rows.js';

const attempt = (round, step, status, error = null) => ({
  delivery: { id: 'dlv_1', round },
  step,
  status,
  error,
});
const change = (round, step, change, status = change) => ({ ...attempt(round, step, status), change });

test('a later round outranks a success, and within a round the first success outranks all else', () => {
  const ranks = [
    pendingRow({ round: 0 }),
    progressRow(attempt(0, 1, 'retrying', 'interrupted')),
    progressRow(change(0, 1, 'held')),
    progressRow(attempt(0, 1, 'retrying', 'dns')),
    progressRow(attempt(0, 2, 'retrying', 'interrupted')),
    progressRow(attempt(0, 50_000, 'failed', 'dns')),
    progressRow(attempt(0, 2, 'succeeded')),
    progressRow(attempt(0, 1, 'succeeded')),
    pendingRow({ round: 1 }),
    progressRow(change(1, 0, 'resent', 'pending')),
  ].map(({ rank }) => rank);
  expect([...new Set(ranks)].sort((a, b) => a - b)).toEqual(ranks);
});

test.each([
  ['delivered', attempt(0, 1, 'succeeded')],
  ['attempt_failed', attempt(0, 1, 'retrying', 'dns')],
  ['failed', attempt(0, 1, 'failed', 'dns')],
  ['failed', change(0, 1, 'failed')],
  ['released', change(0, 1, 'released', 'pending')],
])('an entry of the kind %s comes from %j', (kind, progress) => {
  expect(progressEntry(progress).kind).toBe(kind);
});
