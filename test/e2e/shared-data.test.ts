import { eventually, Receiver } from '@hookyard/testing';
import { CompressionTypes } from 'kafkajs';
import { runCommand } from '../support/command.js';
import { useInstallation } from '../support/installation.js';
import { kafkaOf, withProducer } from '../support/kafka.js';

// The readers run apart from the renderer, so they must fetch from Kafka whatever a record points to.
let delivery;
const at = useInstallation({}, async (installation) => {
  [delivery] = await Promise.all([
    installation.serve(['delivery']),
    installation.serve(['ingestion', 'registry', 'renderer']),
    installation.serve(['audit']),
  ]);
});

const large = (mark) => `{ "mark":"${mark}", "total":19.50, "text":"${'é'.repeat(10_000)}" }`;
const copiesIn = async (topic, mark) =>
  (await at.installation.kcat.consume(topic)).join().split(`"mark":"${mark}"`).length - 1;

test('large data is in Kafka once, and reaches every webhook and the log byte for byte, however it came', async () => {
  const { tenant, installation } = at;
  const receiver = await Receiver.start();
  const webhooks = [await tenant.webhook(receiver.url), await tenant.webhook(receiver.url)];
  const attributes = {
    specversion: '1.0',
    type: 'document.processed',
    source: 'invoices',
    account: tenant.id,
  };
  const headers = Object.fromEntries(
    Object.entries({ ...attributes, id: 'binary', subject: 'binary' }).map(([name, value]) => [
      `ce_${name}`,
      value,
    ]),
  );
  const inBase64 = { ...attributes, id: 'base64', subject: 'base64' };
  await tenant.send('http', large('http'));
  await withProducer(installation, (_, producer) =>
    producer.send({
      topic: `${installation.prefix}document.processed`,
      compression: CompressionTypes.GZIP,
      messages: [
        { value: ` ${large('binary')}\n`, headers },
        {
          value: JSON.stringify({
            ...inBase64,
            data_base64: Buffer.from(large('base64')).toString('base64'),
          }),
        },
      ],
    }),
  );
  await receiver.received(6);
  const marks = ['base64', 'binary', 'http'];
  expect(receiver.bodies.toSorted()).toEqual(marks.flatMap((mark) => [large(mark), large(mark)]));
  for (const mark of marks) await tenant.document(mark);
  for (const topic of ['delivery.requested', 'event.rendered'])
    expect([await copiesIn(topic, 'http'), await copiesIn(topic, 'binary')]).toEqual([0, 0]);

  const logged = await tenant.deliveries('succeeded', 6);
  const { id } = logged.find(({ document, webhook }) => document === 'binary' && webhook === webhooks[0].id);
  await tenant.api.post(`/v1/deliveries/${id}/resend`);
  await receiver.received(7);
  expect(receiver.bodies[6]).toBe(large('binary'));
});

test('a delivery whose data was trimmed from Kafka fails with that cause, and the log keeps the data for a resend', async () => {
  const { tenant, installation, expectedErrors } = at;
  expectedErrors.push(/no longer has some events' data/);
  const receiver = await Receiver.start();
  const webhook = await tenant.webhook(receiver.url);
  await delivery.stop();
  await tenant.send('trimmed', large('trimmed'));
  await tenant.delivery(webhook, 'pending');
  const admin = kafkaOf(installation).admin();
  await admin.connect();
  const topic = `${installation.prefix}document.processed`;
  await admin.deleteTopicRecords({ topic, partitions: await admin.fetchTopicOffsets(topic) });
  await admin.disconnect();
  await tenant.send('kept', large('kept'));
  await installation.serve(['delivery']);

  await receiver.received(1);
  const [failed] = await tenant.deliveries('failed', 1);
  expect(failed).toMatchObject({ document: 'trimmed', error: 'data_lost' });
  expect((await runCommand(['rebuild', 'audit'], installation.env)).code).toBe(0);
  await tenant.api.post(`/v1/deliveries/${failed.id}/resend`);
  await eventually(() => expect(receiver.bodies).toEqual([large('kept'), large('trimmed')]));
});
