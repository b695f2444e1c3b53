import { eventually, HOOKYARD, Program, Receiver } from '@hookyard/testing';
import { kindsOf, SHORT_SESSION, useInstallation } from '../support/installation.js';
import { query } from '../support/postgres.js';

let delivery;
const at = useInstallation(SHORT_SESSION, async (installation) => {
  [delivery] = await Promise.all([
    installation.serve(['delivery']),
    installation.serve(['ingestion', 'registry', 'renderer', 'audit']),
  ]);
});

async function restart(signal, env = {}) {
  await delivery.stop(signal);
  delivery = await at.installation.serve(['delivery'], env);
}

test.each(['SIGTERM', 'SIGKILL'])('a retry survives %s, and is not early', async (signal) => {
  const receiver = await Receiver.start((_, __, count) => (count === 1 ? 500 : 200));
  const webhook = await at.tenant.webhook(receiver.url, { retry: { delays: [6] } });
  await at.tenant.send('doc');
  const { id, nextAttemptAt } = await at.tenant.delivery(webhook, 'retrying');
  await restart(signal);
  expect(kindsOf(await at.tenant.document('doc'))).toEqual(['received', 'attempt_failed', 'delivered']);
  expect(receiver.ids).toEqual([id, id]);
  expect(receiver.requests[1].at).toBeGreaterThanOrEqual(Date.parse(nextAttemptAt));
});

test('a delivery that was held before a restart goes out as soon as it is released', async () => {
  const receiver = await Receiver.start();
  const webhook = await at.tenant.webhook(receiver.url, { held: true });
  await at.tenant.send('doc');
  const { id } = await at.tenant.delivery(webhook, 'held');
  await restart('SIGTERM');
  // The release must come after the new process's first looks at the queue, which would find it by themselves.
  const retried = await Receiver.start((_, __, count) => (count === 1 ? 500 : 200));
  const other = await at.installation.tenant();
  await other.webhook(retried.url, { retry: { delays: [3] } });
  await other.send('doc');
  await retried.received(2);
  await at.tenant.api.patch(`/v1/webhooks/${webhook.id}`, { held: false });
  await at.tenant.delivery(webhook, 'succeeded');
  expect(receiver.ids).toEqual([id]);
});

test('an attempt that has been open for a second when a kill cuts it short is logged as interrupted, and uses up no try', async () => {
  const receiver = await Receiver.start((_, __, count) => (count === 1 ? undefined : 200));
  const webhook = await at.tenant.webhook(receiver.url, { retry: { delays: [] } });
  await at.tenant.send('doc');
  await receiver.received();
  await eventually(async () =>
    expect(
      await query(at.installation, 'select from delivery.queue where webhook = $1', [webhook.id]),
    ).toHaveLength(1),
  );
  await restart('SIGKILL');
  const { id, attempts } = await at.tenant.delivery(webhook, 'succeeded');
  expect(attempts).toMatchObject([
    { number: 1, error: 'interrupted' },
    { number: 2, error: null },
  ]);
  expect(receiver.ids).toEqual([id, id]);
});

test('SIGTERM finishes what is in flight, so nothing is repeated', async () => {
  const receiver = await Receiver.start((response) => void setTimeout(() => response.end(), 2500));
  await at.tenant.webhook(receiver.url);
  await at.tenant.sendMany(40);
  await receiver.received(32);
  await restart('SIGTERM');
  await at.tenant.deliveries('succeeded', 40);
  expect([receiver.requests.length, new Set(receiver.ids).size]).toEqual([40, 40]);
});

test('an endpoint that hangs with 5,000 deliveries waiting does not hold up another', async () => {
  const other = await at.installation.tenant();
  const [hanging, healthy] = [await Receiver.start(() => {}), await Receiver.start()];
  const stuck = await other.webhook(hanging.url);
  await at.tenant.webhook(healthy.url);
  await other.sendMany(5000);
  await other.document('doc-4999', 'exporting');
  for (let count = 1; count <= 41; count++) {
    await at.tenant.send('doc');
    await healthy.received(count);
  }
  expect(hanging.requests).toHaveLength(32);
  await other.api.delete(`/v1/webhooks/${stuck.id}`);
  await hanging.close();
  await eventually(async () =>
    expect(await query(at.installation, 'select from delivery.queue where webhook = $1', [stuck.id])).toEqual(
      [],
    ),
  );
});

test('three delivery processes make exactly 500 requests for 500 retries that are due at once', async () => {
  const { tenant, installation } = at;
  const dueAt = new Date(Date.now() + 15_000).toUTCString();
  const failing = await Receiver.start((response) => response.writeHead(503, { 'retry-after': dueAt }).end());
  for (let n = 0; n < 20; n++) await tenant.webhook(failing.url, { retry: { delays: [0] } });
  await tenant.sendMany(25);
  await at.tenant.deliveries('retrying', 500);
  failing.respond = () => 200;
  const others = await Promise.all([installation.serve(['delivery']), installation.serve(['delivery'])]);
  await at.tenant.deliveries('succeeded', 500, 30_000);
  await Promise.all(others.map((program) => program.stop()));
  expect([failing.requests.length, new Set(failing.ids.slice(500)).size]).toEqual([1000, 500]);
});

test('a literal address is judged again when it is dialled', async () => {
  const receiver = await Receiver.start();
  const webhooks = [
    await at.tenant.webhook(receiver.url),
    await at.tenant.webhook(`http://[::ffff:127.0.0.1]:${receiver.port}`),
    await at.tenant.webhook(`http://localhost:${receiver.port}`),
  ];
  await restart('SIGTERM', { HOOKYARD_ALLOW_TARGETS: '' });
  await at.tenant.send('doc');
  for (const webhook of webhooks)
    expect((await at.tenant.delivery(webhook, 'failed')).error).toBe('target_blocked');
  expect(receiver.requests).toEqual([]);
});

test.each([
  [
    { HOOKYARD_ENCRYPTION_KEY: 'another-key-of-enough-length' },
    'HOOKYARD_ENCRYPTION_KEY is not the key that the stored secrets were encrypted with',
  ],
  [{ HOOKYARD_OPERATOR_KEY: '' }, 'HOOKYARD_OPERATOR_KEY is not set'],
  [{ HOOKYARD_RETRY_DELAYS: '1m,4m' }, 'HOOKYARD_RETRY_DELAYS must be a list of seconds'],
  [{ HOOKYARD_ALLOW_TARGETS: 'localhost' }, 'HOOKYARD_ALLOW_TARGETS must be a list of CIDR ranges'],
])('%j stops the start with its name', async (env, message) => {
  await at.tenant.webhook('https://receiver.test/');
  const program = new Program([HOOKYARD, 'serve', 'registry'], { ...at.installation.env, ...env });
  expect([await program.exited, program.output]).toEqual([1, expect.stringContaining(message)]);
  expect(program.output).not.toContain('    at ');
});
