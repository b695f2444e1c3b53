import { eventually, TestFlow } from '@hookyard/testing';
import { useInstallation } from '../support/installation.js';
import { APPEND, fillTable, rowsOf } from '../support/tables.js';

/** Far less than the export below, so that it cannot have been held in memory. */
const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=128' };
let service;
const at = useInstallation({}, async (installation) => {
  [service] = await Promise.all([
    installation.serve(['flows'], SMALL_HEAP),
    installation.serve(['ingestion', 'registry']),
  ]);
});

test('10,000 hooks to one flow, with its service killed midway, make 10,000 rows, in order, none twice', async () => {
  const { tenant, installation } = at;
  const flow = await TestFlow.create(tenant.api, [APPEND]);
  // One at a time, since only then is there an order to keep.
  const sending = (async () => {
    for (let n = 0; n < 10_000; n++) expect((await flow.post(`{"n":${n}}`)).status).toBe(202);
  })();
  await eventually(
    async () => expect((await tenant.api.get('/v1/tables/t')).rows).toBeGreaterThan(3000),
    120_000,
    500,
  );
  await service.stop('SIGKILL');
  [service] = await Promise.all([installation.serve(['flows'], SMALL_HEAP), sending]);
  await eventually(
    async () => expect((await tenant.api.get('/v1/tables/t')).rows).toBeGreaterThanOrEqual(10_000),
    60_000,
  );
  await flow.drained();
  expect(await rowsOf(at)).toEqual(Array.from({ length: 10_000 }, (_, n) => `{"n":${n}}`));
}, 300_000);

test('a million rows are exported by a process whose heap could not hold them', async () => {
  const { tenant, installation } = at;
  await fillTable(at, 999_999, 200);
  const response = await fetch(`${installation.urlOf('flows')}/v1/tables/t/export?format=csv`, {
    headers: { authorization: `Bearer ${tenant.api.key}` },
  });
  let [lines, bytes, tail] = [0, 0, ''];
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    lines += text.split('\n').length - 1;
    bytes += text.length;
    tail = (tail + text).slice(-210);
  }
  expect([lines, bytes > 200e6, tail]).toEqual([1_000_001, true, `\n999999,${'x'.repeat(200)}\r\n`]);
}, 180_000);
