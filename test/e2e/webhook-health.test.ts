import { eventually, Receiver } from '@hookyard/testing';
import { useInstallation } from '../support/installation.js';

const at = useInstallation();
const failingSince = async ({ id }) => (await at.tenant.api.all(`/v1/queues?webhook=${id}`))[0].failingSince;

test('failures before the request make a webhook failing, and its next success makes it recover', async () => {
  const { tenant, installation } = at;
  const receiver = await Receiver.start();
  const webhooks = [
    await tenant.webhook(receiver.url, { transform: '$exists(n) ? $error("No order.") : $' }),
    await tenant.webhook(`${receiver.url}/{order}`),
    await tenant.webhook(receiver.url, { trigger: 'table.processed' }),
  ];
  for (const n of [0, 1, 2]) await tenant.send(`doc-${n}`, `{"n":${n},"Items":"none"}`);
  for (const webhook of webhooks)
    await eventually(async () => expect(await failingSince(webhook)).not.toBeNull());
  expect(receiver.requests).toEqual([]);

  await tenant.send('good', '{"order":7,"Items":[{"sku":"A"}]}');
  for (const webhook of webhooks)
    await eventually(async () => expect(await failingSince(webhook)).toBeNull());
  const records = (await installation.kcat.consume('webhook.health')).map((value) => JSON.parse(value));
  expect(webhooks.map(({ id }) => records.filter(({ webhook }) => webhook === id))).toMatchObject(
    ['No order', '{order}', 'Items'].map((cause) => [
      { status: 'failing', detail: expect.stringContaining(cause) },
      { status: 'recovered' },
    ]),
  );
});

test('a test that fails before its request does not count', async () => {
  const { tenant } = at;
  const receiver = await Receiver.start();
  const webhook = await tenant.webhook(receiver.url, { transform: '$error("No.")' });
  for (let count = 0; count < 3; count++) await tenant.api.post(`/v1/webhooks/${webhook.id}/test`);
  await tenant.deliveries('failed', 3);
  await eventually(async () => expect(await tenant.api.all('/v1/queues')).toMatchObject([{ depth: 0 }]));
  expect(await failingSince(webhook)).toBeNull();
});
