import { eventRejected, Outage } from '@hookyard/contracts';
import { Errands } from './errands.js';

const ORIGIN = { topic: 'render.requested', partition: 1, offset: 7, at: '2026-03-01T00:00:00.000Z' };
const errand = { do: 'test', account: 'acme', mailbox: 'm', webhook: 'wh_1' };

/** Runs a test that fails with this error, and gives the reports. */
async function failingWith(error) {
  const reports = [];
  const errands = new Errands({}, {}, { send: () => Promise.reject(error) }, { error: () => undefined });
  const output = { report: (record) => reports.push(record) };
  await errands.run(ORIGIN, { errand, payload: null }, output, new AbortController().signal);
  return reports.map(({ value }) => eventRejected.decode(value).head);
}

test('an errand that fails by its own fault is rejected, and one that meets an outage is not', async () => {
  expect(await failingWith(new Error('No key opens this.'))).toMatchObject([
    { ...ORIGIN, code: 'unhandled', detail: expect.stringContaining('No key opens this.') },
  ]);
  await expect(failingWith(new Outage('Postgres', new Error('away')))).rejects.toThrow(Outage);
});
