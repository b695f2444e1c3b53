import { ok } from 'node:assert';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { Receiver } from '@hookyard/testing';
import { busiestSecond } from '../../support/pace.js';
import { deadline, timed } from './deadline.js';

async function retries(hookyard) {
  const [tenant, receiver] = [await hookyard.tenant(), await Receiver.start(() => 500)];
  const delays = [0.2, 0.4, 1.2];
  await tenant.webhook(receiver.url, { retry: { delays } });
  await tenant.send('doc');
  const requests = await receiver.received(4);
  const late = delays.map((delay, index) => requests[index + 1].at - requests[index].at - delay * 1000);
  return [deadline('how late a retry comes', Math.max(...late), 700)];
}

async function pace(hookyard) {
  const tenant = await hookyard.tenant();
  const receivers = await Promise.all([0, 1, 2, 3].map(() => Receiver.start()));
  for (const { url } of receivers) await tenant.webhook(url, { ratePerSecond: 50 });
  await tenant.sendMany(250);
  const arrivals = await Promise.all(
    receivers.map(async (receiver) => (await receiver.received(250)).map(({ at }) => at)),
  );
  const worst = (measure) => Math.max(...arrivals.map(measure));
  return [
    deadline(
      '250 deliveries at 50 a second',
      worst((times) => times.at(-1) - times[0]),
      249 * 20 * 1.5,
    ),
    // The receiver's clock sees each request up to a few tens of milliseconds late.
    deadline('their busiest second, at the receiver', worst(busiestSecond), 54, ' requests'),
  ];
}

async function connectTimeout(hookyard) {
  const tenant = await hookyard.tenant();
  // It never answers the TLS handshake.
  const server = createServer((socket) => socket.on('error', () => {}).resume());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const webhook = await tenant.webhook(`https://127.0.0.1:${server.address().port}`);
    await tenant.send('doc');
    const [{ durationMs }] = (await tenant.delivery(webhook, 'retrying')).attempts;
    ok(durationMs > 9000, `The attempt gave up after only ${durationMs} ms.`);
    return [deadline('an attempt that meets the connect timeout of 10 s', durationMs, 12_000)];
  } finally {
    server.close();
  }
}

async function besideHanging(hookyard) {
  const [tenant, other] = [await hookyard.tenant(), await hookyard.tenant()];
  const [hanging, healthy] = [await Receiver.start(() => {}), await Receiver.start()];
  const stuck = await other.webhook(hanging.url);
  await tenant.webhook(healthy.url);
  const medianMs = async () => {
    const times = [];
    while (times.length < 41) {
      const arrival = new Promise((arrived) => (healthy.respond = () => (arrived(), 200)));
      times.push(await timed(() => Promise.all([tenant.send('doc'), arrival])));
    }
    return times.sort((a, b) => a - b)[20];
  };
  const before = await medianMs();
  await other.sendMany(5000);
  await other.document('doc-4999', 'exporting');
  const after = await medianMs();
  await other.api.delete(`/v1/webhooks/${stuck.id}`);
  return [
    deadline('median latency beside an endpoint that hangs with 5,000 waiting', after, before * 2 + 20),
  ];
}

export const TIMERS = [retries, pace, connectTimeout, besideHanging];
