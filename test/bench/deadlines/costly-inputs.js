import { strictEqual } from 'node:assert';
import { gzipSync } from 'node:zlib';
import { Receiver, TestFlow } from '@hookyard/testing';
import {
  batchOfUnknownFields,
  manyPlaceholders,
  previewOfManyRows,
  RUNAWAY_TRANSFORMS,
} from '../../support/costly-inputs.js';
import { batchOf, eventOf, HEAD, MIB, nested, padded } from '../../support/sized-json.js';
import { deadline, timed } from './deadline.js';

const timedAnswer = (status, call) => timed(async () => strictEqual((await call()).status, status));

async function refusals(hookyard) {
  const { api } = await hookyard.tenant();
  const flow = await TestFlow.create(api);
  const [event, batch] = ['/v1/events', '/v1/events/batch'].map(
    (path) =>
      (body, headers = {}) =>
        api.withHeaders(headers).call('POST', path, body),
  );
  const hook = (body, headers) => flow.post(body, headers);
  const [large, deep] = [eventOf(5 * MIB + 1), `${HEAD}${nested(500_000)}}`];
  const times = [];
  for (const [status, send, ...request] of [
    ...[event, batch].flatMap((send) => [
      [413, send, large],
      [413, send, gzipSync(large), { 'content-encoding': 'gzip' }],
      [422, send, `${deep}\n`],
    ]),
    [413, hook, padded(5 * MIB + 1)],
    [413, hook, gzipSync(padded(5 * MIB + 1)), { 'content-encoding': 'gzip' }],
    [422, hook, nested(500_000)],
    [422, batch, `[${deep}]`],
    [413, batch, batchOf(16 * MIB + 1)],
    [413, batch, `${HEAD}{}}\n`.repeat(1001)],
    [413, batch, `[${'0,'.repeat(8 * MIB - 2)}0]`],
    [422, batch, batchOfUnknownFields()],
    [422, () => api.call('GET', '/v1/log?limit=1001')],
  ])
    times.push(await timedAnswer(status, () => send(...request)));
  return [deadline('the slowest refusal of an input past a limit', Math.max(...times), 3000)];
}

async function placeholders(hookyard) {
  const [tenant, receiver] = [await hookyard.tenant(), await Receiver.start()];
  const { path, data } = manyPlaceholders();
  await tenant.webhook(receiver.url + path);
  const ms = await timed(() => Promise.all([tenant.send('doc', data), receiver.received()]));
  return [deadline('90 placeholders on an event with 300,000 fields', ms, 5000)];
}

async function preview(hookyard) {
  const [{ api }, body] = [await hookyard.tenant(), previewOfManyRows()];
  const ms = await timed(() => api.post('/v1/previews', body));
  return [deadline('a preview of 5,001 rows that share 2 MB', ms, 3000)];
}

const behindRunaway =
  ([what, transform]) =>
  async (hookyard) => {
    const [runaway, other, receiver] = [
      await hookyard.tenant(),
      await hookyard.tenant(),
      await Receiver.start(),
    ];
    const { id } = await runaway.webhook(receiver.url, { transform });
    await other.webhook(receiver.url, { transform: '{"fine": true}' });
    await runaway.sendMany(300);
    const ms = await timed(() => Promise.all([other.send('doc'), receiver.received()]));
    await runaway.api.delete(`/v1/webhooks/${id}`);
    return [deadline(`a delivery behind 300 events whose transform ${what}`, ms, 2000)];
  };

export const COSTLY_INPUTS = [refusals, placeholders, preview, ...RUNAWAY_TRANSFORMS.map(behindRunaway)];
