// The part of the showcase that a product's own events make: a catalogue, and webhooks of each kind.
import { eventually } from '@hookyard/testing';

const INVOICE_SCHEMA = {
  type: 'object',
  required: ['invoice', 'total', 'customer'],
  properties: {
    invoice: { type: 'string' },
    total: { type: 'number' },
    customer: { type: 'object', required: ['email'], properties: { email: { type: 'string' } } },
  },
};

const paid = (n) => ({ invoice: `in_${n}`, total: 49 + n / 4, customer: { email: `buyer${n}@example.com` } });

async function seedCatalogue(api) {
  const types = {
    'invoice.paid': {
      description: 'An invoice was paid in full.',
      schema: INVOICE_SCHEMA,
      examples: [paid(1)],
    },
    'invoice.voided': {
      description: 'An open invoice was withdrawn.',
      schema: { type: 'object' },
      enforce: true,
    },
    'customer.created': { description: 'Someone signed up, or was added by a colleague.' },
    'subscription.renewed': { description: 'A new billing period began.' },
    'invoice.settled': { description: 'Use invoice.paid.', deprecated: true },
  };
  for (const [name, definition] of Object.entries(types))
    await api.put(`/v1/event-types/${name}`, definition);
}

/** `at` gives the URL of a path at the showcase's endpoint. It returns the path of each page. */
export async function seedEvents(api, at) {
  await seedCatalogue(api);
  const create = (name, fields) =>
    api.post('/v1/webhooks', { name, eventTypes: ['invoice.paid'], ...fields });
  const billing = await create('Billing sync', {
    url: at('/billing'),
    envelope: 'standard',
    batch: { max: 50 },
  });
  const failing = await create('Partner API', { url: at('/stock/partner'), eventTypes: ['invoice.*'] });
  const polled = await create('Back office', { destination: { type: 'poll' }, channels: ['eu'] });
  const key = { accessKeyId: 'AKIAEXAMPLE', secretAccessKey: 'c2VjcmV0LWV4YW1wbGU' };
  const bucket = await create(null, {
    destination: { type: 's3', bucket: 'acme-events', prefix: 'billing/', endpoint: at(''), ...key },
  });
  const sasl = { mechanism: 'scram-sha-512', user: 'acme', password: '7d1f09c2e4' };
  const topic = await create('Data platform', {
    eventTypes: ['subscription.renewed'],
    destination: { type: 'kafka', brokers: [new URL(at('')).host], topic: 'billing.events', sasl },
  });
  const disabled = await create('Old CRM', { url: at('/old'), disabled: true });

  const send = (type, id, data) => api.post('/v1/events', { type, id, channels: ['eu'], data });
  await send('refund.created', 'evt_7001', { refund: 're_12', invoice: 'in_2', amount: 12.5 });
  await send('invoice.paid', 'evt_7002', { ...paid(2), total: '49.50' });
  await send('invoice.paid', 'evt_7003', { ...paid(3), customer: {} });
  for (let n = 4; n <= 6; n++) await send('invoice.paid', `evt_700${n}`, paid(n));
  const batched = await eventually(async () => {
    const { items } = await api.get(`/v1/deliveries?webhook=${billing.id}&event=evt_7006&status=succeeded`);
    if (items.length === 0) throw new Error('The batch has not been delivered.');
    return items[0];
  });
  const webhooks = '/mailboxes/default/webhooks';
  return {
    events: '/events',
    event: '/events/default/evt_7006',
    'delivery-batched': `/deliveries/${batched.id}`,
    catalogue: '/catalogue',
    'event-type': '/catalogue/types/invoice.paid',
    'event-type-edit': '/catalogue/types/invoice.paid/edit',
    'webhooks-plain': webhooks,
    'webhook-plain-edit': `${webhooks}/${billing.id}/edit`,
    'webhook-failing': `${webhooks}/${failing.id}`,
    'webhook-disabled': `${webhooks}/${disabled.id}`,
    'webhook-polled': `${webhooks}/${polled.id}`,
    'webhook-s3-edit': `${webhooks}/${bucket.id}/edit`,
    'webhook-kafka-edit': `${webhooks}/${topic.id}/edit`,
  };
}
