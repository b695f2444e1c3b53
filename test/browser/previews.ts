import { eventually, Receiver } from '@hookyard/testing';
import { type Stage, WEBHOOKS } from './stage.js';

export function previewTests(stage: Stage): void {
  test("a test sends the row on show, in the page's mailbox, and nothing if the preview has no request", async () => {
    const { tenant } = stage;
    const endpoint = await Receiver.start();
    await tenant.api.post('/v1/mailboxes', { id: 'receipts', tableFields: ['Items'] });
    await tenant.send('till', '{"Items":[{"sku":"A"},{"sku":"B"},{"sku":"C"}]}', { mailbox: 'receipts' });
    await tenant.send('only-a', '{"Items":[{"sku":"A"}]}', { mailbox: 'receipts' });
    await tenant.document('only-a', 'processed', 'receipts');
    const { id } = await tenant.webhook(endpoint.url, {
      trigger: 'table.processed.flattened',
      filter: { field: 'sku', op: 'ne', value: 'A' },
    });
    const user = await stage.visit(`/mailboxes/receipts/webhooks/${id}/edit`);
    await user.sees(/it does not meet the filter/);
    await user.press('Send a test');
    await user.sees(/^The test was not sent. The preview has no request/);

    await user.field('Preview with').selectOption({ label: 'till' });
    await user.field('Request').selectOption({ label: 'Request 2 of 2' });
    const shown = JSON.parse(await user.payload('Body'));
    await user.press('Send a test');
    await user.sees('Succeeded', user.dialog);
    await user.open(`/mailboxes/receipts/webhooks/${id}`);
    await user.press('Send a test');
    await user.sees('Succeeded', user.dialog);
    expect([shown.sku, JSON.parse(endpoint.bodies[0])]).toEqual(['C', shown]);
    expect(endpoint.requests.map(({ headers }) => headers['hookyard-mailbox'])).toEqual([
      'receipts',
      'receipts',
    ]);
  });

  test('a test sends the event on show, also when a newer one has come since', async () => {
    const { api } = stage.tenant;
    const endpoint = await Receiver.start();
    const { id } = await stage.tenant.webhook(endpoint.url, { trigger: 'event', held: true });
    const publish = async (n: number) => {
      await api.post('/v1/events', { type: 'order.paid', mailbox: 'invoices', data: { n } });
      await eventually(async () => expect(await api.all('/v1/deliveries')).toHaveLength(n));
    };
    await publish(1);
    const user = await stage.visit(`${WEBHOOKS}/${id}/edit`);
    expect(JSON.parse(await user.payload('Body'))).toEqual({ n: 1 });
    await publish(2);
    await user.press('Send a test');
    await user.sees('Succeeded', user.dialog);
    expect(endpoint.bodies).toEqual(['{"n":1}']);
  });
}
