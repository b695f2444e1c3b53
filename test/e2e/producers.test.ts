import { eventually, Receiver } from '@hookyard/testing';
import { ConfigResourceTypes } from 'kafkajs';
import { useInstallation } from '../support/installation.js';
import { kafkaOf, withProducer } from '../support/kafka.js';

const at = useInstallation();
const kcat = () => at.installation.kcat;
const record = (document, data = '{}', fields = {}) =>
  `${JSON.stringify({ account: at.tenant.id, mailbox: 'invoices', document, ...fields }).slice(0, -1)},"data":${data}}`;

test('a record needs no type, key or id, and its data leaves byte for byte', async () => {
  const receiver = await Receiver.start();
  await at.tenant.webhook(receiver.url);
  const data = '{\n  "id": 9007199254740995, "total": 7.00\n}';
  await kcat().produce('document.processed', [record('a', data), record('a', data)]);
  await kcat().produce('template.needed', [record('b', 'null')]);
  await receiver.received(2);
  expect(receiver.bodies).toEqual([data, data]);
  await at.tenant.document('b', 'template_needed');
});

test('an id is one event, on whichever partition and by whichever way it comes', async () => {
  const receiver = await Receiver.start();
  await at.tenant.webhook(receiver.url);
  for (const partition of ['0', '1', '2'])
    await kcat().produce('document.processed', [record('doc', '{}', { id: 'e1' })], '-p', partition);
  await at.tenant.send('doc', '{}', { id: 'e1' });
  await eventually(async () =>
    expect((await at.tenant.document('doc')).story.filter(({ kind }) => kind === 'repeat')).toHaveLength(3),
  );
  expect(receiver.requests).toHaveLength(1);
});

test('a bad record is rejected with its cause, and its partition moves on', async () => {
  const { tenant, installation } = at;
  const receiver = await Receiver.start();
  await tenant.webhook(receiver.url);
  const bad = [
    ['{"account":', 'invalid_json', null],
    [Buffer.from([0xff, 0, 1]), 'invalid_json', null],
    [record('a', '['.repeat(100_000)), 'too_deep', null],
    ['{"mailbox":"invoices","document":"a","data":{}}', 'invalid', null],
    [record('a', '{}', { account: 'nobody' }), 'unknown_account', 'nobody'],
    [record('a', '{}', { mailbox: 'nope' }), 'unknown_mailbox', tenant.id],
    [record('a', '[]'), 'invalid', tenant.id],
    [record('a\0'), 'invalid', tenant.id],
    [record('a', '{}', { type: 'order.paid' }), 'wrong_topic', tenant.id],
    [record('a', `{"text":"${'x'.repeat(6 * 2 ** 20)}"}`), 'too_large', tenant.id],
  ];
  await kcat().produce(
    'document.processed',
    [...bad.map(([value]) => value), record('good', '{"n":1}')],
    '-k',
    'one',
  );
  await receiver.received();
  const all = await eventually(async () => {
    const rejections = (await installation.operator.all('/v1/rejections')).reverse();
    expect(rejections.map(({ code, account }) => [code, account])).toEqual(bad.map(([, ...cause]) => cause));
    return rejections;
  });
  expect(all[5]).toMatchObject({
    topic: 'document.processed',
    key: 'one',
    offset: all[0].offset + 5,
    detail: '/mailbox: The account has no mailbox "nope". Create it with POST /v1/mailboxes.',
    value: bad[5][0],
  });
  expect([all[9].value.length, all[9].size]).toEqual([65_536, bad[9][0].length]);
  expect(await tenant.api.all('/v1/rejections')).toHaveLength(5);
  expect(await tenant.api.all('/v1/rejections?code=invalid')).toHaveLength(2);
  expect(receiver.bodies).toEqual(['{"n":1}']);
});

test('a record that crashes its handler every time is rejected once, and the partition moves on', async () => {
  const receiver = await Receiver.start();
  await at.tenant.webhook(receiver.url);
  for (let partition = 0; partition < 6; partition++)
    await kcat().produce('delivery.requested', ['nonsense'], '-p', String(partition));
  await at.tenant.send('doc');
  await at.tenant.document('doc');
  await eventually(async () =>
    expect(await at.installation.operator.all('/v1/rejections?code=unhandled')).toHaveLength(6),
  );
  expect(receiver.requests).toHaveLength(1);
});

test('a batch that expands past the limit is refused to its producer', async () => {
  const bomb = record('bomb', `{"text":"${'x'.repeat(28e6)}"}`);
  await expect(kcat().produce('document.processed', [bomb], '-z', 'zstd')).rejects.toThrow(
    'Message size too large',
  );
});

describe.each(['uncompressed', 'producer'])('on a topic with compression.type=%s', (value) => {
  beforeAll(async () => {
    const admin = kafkaOf(at.installation).admin();
    const configEntries = [{ name: 'compression.type', value }];
    await admin.alterConfigs({
      resources: [
        {
          type: ConfigResourceTypes.TOPIC,
          name: `${at.installation.prefix}document.processed`,
          configEntries,
        },
      ],
    });
    await admin.disconnect();
  });

  test.each(['gzip', 'snappy', 'lz4', 'zstd'])('kcat -z %s', async (codec) => {
    const receiver = await Receiver.start();
    await at.tenant.webhook(receiver.url);
    // Long enough for several blocks.
    const bodies = Array.from({ length: 40 }, (_, n) => `{"n":${n}.0,"text":"${`Zoë ${n} `.repeat(1000)}"}`);
    await kcat().produce(
      'document.processed',
      bodies.map((data, n) => record(`doc-${n}`, data)),
      '-z',
      codec,
      '-k',
      'one',
    );
    await receiver.received(40);
    expect(receiver.bodies.sort()).toEqual(bodies.sort());
  });
});

test('a transaction that was aborted is never sent, also when several overlap and end in another order', async () => {
  const receiver = await Receiver.start();
  await at.tenant.webhook(receiver.url);
  const transact = (name, end, meanwhile) =>
    withProducer(
      at.installation,
      async (_, producer) => {
        const transaction = await producer.transaction();
        await transaction.send({
          topic: `${at.installation.prefix}document.processed`,
          messages: [{ key: 'one', value: record(name, `{"of":"${name}"}`) }],
        });
        await meanwhile?.();
        await transaction[end]();
      },
      { transactionalId: at.installation.prefix + name.at(0) },
    );
  await transact('a1', 'abort', () => transact('b1', 'commit', () => transact('c1', 'abort')));
  await transact('a2', 'commit');
  await at.tenant.document('a2');
  await at.tenant.document('b1');
  expect(receiver.bodies.sort()).toEqual(['{"of":"a2"}', '{"of":"b1"}']);
});
