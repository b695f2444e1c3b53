import { gzipSync } from 'node:zlib';
import { eventually, Receiver } from '@hookyard/testing';
import { batchOfUnknownFields } from '../support/costly-inputs.js';
import { kindsOf, useInstallation } from '../support/installation.js';

const at = useInstallation();
const event = (fields = {}) => ({
  type: 'document.processed',
  mailbox: 'invoices',
  document: 'doc',
  data: {},
  ...fields,
});
const post = (body, headers = {}, path = '') =>
  at.tenant.api.withHeaders(headers).call('POST', `/v1/events${path}`, body);
const nested = (levels) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`;

/** The account's documents, once an event sent after everything else has reached the log. */
async function storedDocuments() {
  await at.tenant.send('last');
  await at.tenant.document('last');
  return (await at.tenant.api.all('/v1/documents')).map(({ id }) => id).filter((id) => id !== 'last');
}

describe('repeats', () => {
  test('an id handed in again makes no second delivery, and the story notes whether the data differed', async () => {
    const receiver = await Receiver.start();
    await at.tenant.webhook(receiver.url);
    expect(await at.tenant.send('doc', '{"n":1}', { id: 42 })).toEqual({ id: '42' });
    await at.tenant.document('doc');
    await post(event({ data: { n: 1 } }), { 'idempotency-key': '42' });
    await at.tenant.send('doc', '{"n":2}', { id: '42' });
    const { story, data } = await eventually(async () => {
      const document = await at.tenant.document('doc');
      expect(kindsOf(document)).toEqual(['received', 'delivered', 'repeat', 'repeat']);
      return document;
    });
    expect(
      story
        .slice(2)
        .map(({ message }) => message)
        .sort(),
    ).toEqual([
      'Event 42 was handed in again with different data. The first one stands: give new data a new id.',
      'Event 42 was handed in again with the same data, and was not sent twice.',
    ]);
    expect([data, receiver.bodies]).toEqual([{ n: 1 }, ['{"n":1}']]);
  });

  test('fifty callers with one id make one delivery, while another mailbox or type is another event', async () => {
    const { tenant } = at;
    const receiver = await Receiver.start();
    await tenant.api.post('/v1/mailboxes', { id: 'orders' });
    await tenant.setActive(await tenant.webhook(receiver.url), true, 'orders');
    await tenant.webhook(receiver.url, { trigger: 'document.template_needed' });
    await Promise.all(Array.from({ length: 50 }, (_, n) => tenant.send('doc', `{"n":${n}}`, { id: 'same' })));
    await tenant.send('doc', '{}', { id: 'same', mailbox: 'orders' });
    await tenant.send('doc', '{}', { id: 'same', type: 'template.needed' });
    await receiver.received(3);
    await storedDocuments();
    expect(await tenant.api.all('/v1/deliveries?event=same')).toHaveLength(3);
  });
});

describe('batches', () => {
  const items = [event({ document: 'a' }), event({ document: 'b', id: 'own' }), event({ document: 'c' })];
  const lines = items.map((item) => JSON.stringify(item));

  test.each([
    ['an array', JSON.stringify(items, null, 2), {}],
    ['NDJSON', `${lines.join('\n')}\n`, { 'content-type': 'application/x-ndjson' }],
    [
      'NDJSON saved on Windows',
      `\ufeff${lines.join('\r\n\r\n')}`,
      { 'content-type': 'application/x-www-form-urlencoded' },
    ],
    ['NDJSON with a mistyped Content-Type', lines.join('\n'), { 'content-type': 'json' }],
    ['gzip', gzipSync(lines.join('\n')), { 'content-encoding': 'gzip' }],
    [
      'UTF-16, declared',
      Buffer.from(lines.join('\n'), 'utf16le'),
      { 'content-type': 'text/plain; charset=utf-16le' },
    ],
  ])('%s is accepted, and its key numbers the items', async (_, body, headers) => {
    for (let time = 0; time < 2; time++) {
      expect(await post(body, { ...headers, 'idempotency-key': 'k' }, '/batch')).toMatchObject({
        status: 202,
        body: { ids: ['k:0', 'own', 'k:2'] },
      });
    }
    expect(await storedDocuments()).toEqual(['c', 'b', 'a']);
  });

  test('one bad item refuses all, and each is named', async () => {
    const { status, body } = await post(
      [event(), event({ data: [] }), 7, event({ mailbox: 'nope' })],
      {},
      '/batch',
    );
    expect([status, body.errors.map(({ pointer }) => pointer)]).toEqual([
      422,
      ['/1/data', '/2', '/3/mailbox'],
    ]);
    expect((await post(`${lines[0]}\n{"type":\n`, {}, '/batch')).body).toMatchObject({
      status: 400,
      detail: expect.stringContaining('line 3'),
    });
    expect(await storedDocuments()).toEqual([]);
  });

  test('1,000 events are taken and 1,001 are not', async () => {
    expect((await post(Array(1001).fill(event()), {}, '/batch')).body).toMatchObject({
      status: 413,
      code: 'too_large',
    });
    await at.tenant.sendMany(1000);
    expect(await storedDocuments()).toEqual(Array.from({ length: 1000 }, (_, n) => `doc-${999 - n}`));
  });
});

describe('bad input', () => {
  test.each([
    ['no body', undefined, 400, 'invalid_json', undefined],
    ['no type', event({ type: undefined }), 422, 'invalid', '/type'],
    ['an unknown mailbox', event({ mailbox: 'nope' }), 422, 'unknown_mailbox', '/mailbox'],
    ['over 5 MiB', event({ data: { text: 'x'.repeat(5 * 2 ** 20) } }), 413, 'too_large', undefined],
  ])('%s is refused, and nothing is stored', async (_, body, status, code, pointer) => {
    const answer = await post(body);
    expect([answer.status, answer.body.code, answer.body.errors[0]?.pointer]).toEqual([
      status,
      code,
      pointer,
    ]);
    expect(answer.headers.get('content-type')).toMatch(/^application\/problem\+json/);
    expect(await storedDocuments()).toEqual([]);
  });

  test('gzip that is corrupt or expands past the limit is refused', async () => {
    const headers = { 'content-encoding': 'gzip' };
    expect((await post(gzipSync('{}').subarray(0, 12), headers)).status).toBe(400);
    expect((await post(gzipSync(Buffer.alloc(100e6)), headers)).status).toBe(413);
  });

  test('a full batch of large unknown fields is refused, with an error for each event', async () => {
    expect((await post(batchOfUnknownFields(), {}, '/batch')).body.errors).toHaveLength(60);
  });

  test('128 levels, and an id past 2^53, are taken', async () => {
    await post(
      JSON.stringify(event({ id: null }))
        .replace('{}', nested(128))
        .replace('"doc"', '9007199254740995'),
    );
    expect(await storedDocuments()).toEqual(['9007199254740995']);
  });

  test.each([
    ['limit=1001', '/limit'],
    ['status=done', '/status'],
    ['from=yesterday', '/from'],
    ['cursor=abc', '/cursor'],
    [`cursor=${Buffer.from('["2026-02-30T00:00:00.000Z",1,"x"]').toString('base64url')}`, '/cursor'],
    ['mailbox=%00', '/mailbox'],
    ['mailbx=a', '/mailbx'],
  ])('the query %s is refused', async (query, pointer) => {
    expect((await at.tenant.api.call('GET', `/v1/documents?${query}`)).body).toMatchObject({
      status: 422,
      errors: [{ pointer }],
    });
  });
});

describe('the log', () => {
  test('a reprocess goes to the webhooks active now, under new ids, and its success clears a failure', async () => {
    const { tenant } = at;
    const receiver = await Receiver.start((_, __, count) => (count === 1 ? 400 : 200));
    await tenant.webhook(receiver.url, { name: 'ERP' });
    await tenant.send('doc', '{"total":7.00}', { id: 'e1' });
    await tenant.document('doc', 'export_failed');
    await tenant.webhook(receiver.url, { name: 'CRM' });
    expect((await tenant.api.call('POST', '/v1/documents/invoices/doc/reprocess')).status).toBe(202);
    const { story, sent } = await tenant.document('doc');
    expect(sent).toBe(2);
    expect(story.slice(0, 3).map(({ message }) => message)).toEqual([
      'The document was processed (event e1). Queued for "ERP".',
      'Attempt 1 to "ERP" failed. The endpoint answered 400 Bad Request. This is not retried. Mend the cause, then send it again.',
      expect.stringMatching(
        /^The document was reprocessed by the key "Test" \(key_\w+\)\. Queued for "ERP" and "CRM"\.$/,
      ),
    ]);
    expect(receiver.bodies).toEqual(Array(3).fill('{"total":7.00}'));
    expect(new Set(receiver.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(3);
  });

  test('lists filter and page, newest first', async () => {
    const { tenant } = at;
    const receiver = await Receiver.start((_, { body }) => (JSON.parse(body).n % 5 === 0 ? 400 : 200));
    const webhook = await tenant.webhook(receiver.url);
    await tenant.sendMany(12);
    const documents = async (query) =>
      (await tenant.api.all(`/v1/documents?${query}`, 5)).map(({ id }) => Number(id.slice(4)));
    const deliveries = async (query) =>
      (await tenant.api.all(`/v1/deliveries?${query}`, 2)).map(({ document }) => Number(document.slice(4)));
    await eventually(async () =>
      expect(await documents('status=processed&mailbox=invoices')).toEqual([11, 9, 8, 7, 6, 4, 3, 2, 1]),
    );
    await eventually(async () => expect(await documents('status=export_failed')).toEqual([10, 5, 0]));
    expect([await documents('sent=false'), await documents('sent=0')]).toEqual([
      [10, 5, 0],
      [10, 5, 0],
    ]);
    expect(await deliveries(`status=failed&webhook=${webhook.id}`)).toEqual([10, 5, 0]);
    expect([await deliveries('document=doc-7'), await deliveries('mailbox=other')]).toEqual([[7], []]);
    const { receivedAt } = await tenant.document('doc-1');
    expect([await documents(`to=${receivedAt}`), (await documents(`from=${receivedAt}`)).length]).toEqual([
      [],
      12,
    ]);
  });
});
