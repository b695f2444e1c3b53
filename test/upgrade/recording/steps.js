// What users do after the upgrade. `bodies` and `mailed` are all that a step may send. The recorder holds the release
// to them, so that a transcript is never a record of something that went wrong.
import { ENDPOINT_HOST } from '../outside.js';
import { eventCall, hookCall, taskCall } from './account.js';
import { invoice, order } from './store.js';

const documents = (name, ...numbers) => ({ [name]: numbers.map((n) => `{"id":"${name}-${n}"}`) });
const line = (number) => `{"line":"${number}/B","sum":19.50}`;
const emitted = (id, price) => `{"id":${id},"customer.name":"Zoë","items.sku":"A","items.price":${price}}`;
const taskRow = (n, title) => `{"_id":"000000000000${n}","data":{"title":"${title}"}}`;
const call = (method, path, body) => ({ as: 'admin', method, path, body });

/** A body in `bodies` is a text that the request's body holds. */
export function stepsFor({ webhooks, flows, ids: { refused, unrendered, firstRun } }) {
  const webhook = (name) => `/v1/webhooks/${webhooks[name].id}`;
  const flow = (name) => `/v1/flows/${flows[name].id}`;
  return [
    {
      name: 'all is there, and the retries, the unread records and the waiting notices finish unasked',
      calls: [],
      bodies: {
        ...documents('retrying', 1, 2),
        ...documents('blocked', 1, 2, 3),
        ...documents('down', 1),
        ...documents('interrupted', 1),
        ...documents('unqueued', 1),
        ...documents('tested', 1),
        erp: [invoice('1002')],
        rows: [line('1002')],
        unread: ['[1.10]'],
        task: [taskRow(3, 'Middlemarch'), taskRow(4, 'Villette')],
        emitted: [emitted(1, '8.00')],
      },
      mailed: ['down@example.com', 'unread@example.com', 'waiting@example.com'],
    },
    { name: 'a held webhook is still held', calls: [eventCall('held', 'held-5')], bodies: {} },
    {
      name: 'once released, it sends what waited before what is new, in order, and not what was cancelled',
      calls: [call('PATCH', webhook('held'), { held: false })],
      bodies: documents('held', 1, 3, 4, 5),
    },
    {
      name: 'a task counts its rows on, and finishes',
      calls: [taskCall('task-4', ['Cranford']), taskCall('task-end')],
      bodies: { task: [taskRow(5, 'Cranford'), '"type":"finish"'] },
    },
    {
      name: 'a replay goes on from where it was',
      calls: [call('PATCH', webhook('replay'), { held: false })],
      bodies: documents('replay', 2, 3, 4, 5, 6),
    },
    {
      name: 'what ran out of tries is recovered at the first success',
      calls: [eventCall('recovering', 'recovering-2')],
      bodies: documents('recovering', 1, 2),
    },
    {
      name: 'failed deliveries and a rejected record can be sent again',
      calls: [
        call('POST', `/v1/deliveries/${refused}/resend`),
        call('PATCH', webhook('unrendered'), { url: `http://${ENDPOINT_HOST}/unrendered` }),
        call('POST', `/v1/deliveries/${unrendered}/resend`),
        call('POST', '/v1/mailboxes', { id: 'late' }),
        call('PUT', `/v1/mailboxes/late/webhooks/${webhooks.unlogged.id}`, { active: true }),
        call('POST', '/v1/rejections/retry', {}),
      ],
      bodies: { ...documents('refused', 1), ...documents('unrendered', 1), unlogged: ['{"id":"late-1"}'] },
    },
    {
      name: 'the ids of events are still known, also that of an erased one',
      calls: ['1001', 'erased', '1003'].map((id) => eventCall('invoices', id, invoice(id))),
      bodies: { erp: [invoice('1003')], rows: [line('1003')] },
    },
    {
      name: 'captured and queued hooks run',
      calls: [
        call('POST', `${flow('captured')}/publish`),
        call('POST', `${flow('captured')}/reruns`, { status: 'captured' }),
        call('PATCH', flow('paused'), { paused: false }),
      ],
      bodies: {},
    },
    {
      name: "a link checks signatures and knows a sender's repeat, and its flow updates the stored rows",
      calls: [
        hookCall(flows.orders, 'forged-again', '{}', 'another secret'),
        hookCall(flows.orders, 'order-2', order(2, '12.50')),
        hookCall(flows.orders, 'order-2-again', order(2, '13.50')),
      ],
      bodies: { emitted: [emitted(2, '13.50')] },
    },
    {
      name: 'an old hook that runs again replaces the rows that it appended, and yields to a later hook',
      calls: [call('POST', `${flow('orders')}/runs/${firstRun}/retry`)],
      bodies: { emitted: [emitted(1, '7.00')] },
    },
  ];
}
