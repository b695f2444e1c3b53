import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { eventually, Receiver } from '@hookyard/testing';
import { Webhook } from 'standardwebhooks';
import { makeCertificate } from '../support/certificate.js';
import { useInstallation } from '../support/installation.js';

const [trusted, untrusted] = [makeCertificate(), makeCertificate()];
const at = useInstallation({
  HOOKYARD_ALLOW_TARGETS: '127.0.0.1/32',
  HOOKYARD_CONNECT_SECONDS: '3',
  NODE_EXTRA_CA_CERTS: trusted.file,
});
afterAll(() => [trusted, untrusted].forEach(({ folder }) => rmSync(folder, { recursive: true })));

const QUICK = { retry: { delays: [0.05] } };
const errorsOf = ({ attempts }) => attempts.map(({ error }) => error);
const waitAfter = ({ nextAttemptAt, attempts }) =>
  Date.parse(nextAttemptAt) - Date.parse(attempts.at(-1).at) - attempts.at(-1).durationMs;

async function outcome(url, fields, status) {
  const webhook = await at.tenant.webhook(url, fields);
  await at.tenant.send('doc');
  return at.tenant.delivery(webhook, status);
}

async function withSocketServer(onSocket, work) {
  const sockets = [];
  const server = createServer((socket) => {
    sockets.push(socket.on('error', () => {}));
    onSocket(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    await work(server.address().port);
  } finally {
    sockets.forEach((socket) => socket.destroy());
    server.close();
  }
}

describe('replies', () => {
  test.each([200, 204, 299])('%d succeeds', async (status) => {
    const receiver = await Receiver.start(() => status);
    expect((await outcome(`${receiver.url}/in`, {}, 'succeeded')).attempts).toEqual([
      {
        number: 1,
        batch: null,
        at: expect.stringMatching(/Z$/),
        durationMs: expect.any(Number),
        url: `${receiver.url}/in`,
        responseStatus: status,
        responseBody: '',
        error: null,
        detail: null,
      },
    ]);
  });

  test.each([
    ['is cut off', (response) => response.write('par', () => response.destroy())],
    ['never ends', (response) => response.write('par')],
  ])('a 200 whose body %s succeeds', async (_, write) => {
    const receiver = await Receiver.start((response) =>
      write(response.writeHead(200, { 'content-length': 100 })),
    );
    expect((await outcome(receiver.url, {}, 'succeeded')).attempts).toMatchObject([{ responseBody: 'par' }]);
  });

  test('a 100 Continue that nobody asked for is skipped', async () => {
    const receiver = await Receiver.start((response) => (response.writeContinue(), 200));
    const { webhook, attempts } = await outcome(receiver.url, QUICK, 'succeeded');
    await at.tenant.send('on the same connection');
    await at.tenant.deliveries('succeeded', 2);
    expect([
      attempts.length,
      (await at.tenant.delivery({ id: webhook }, 'succeeded')).attempts.length,
      receiver.requests.length,
    ]).toEqual([1, 1, 2]);
  });

  test('of a 200 MB reply 8 KiB are kept, and reading stops', async () => {
    let written = 0;
    const chunks = function* () {
      for (; written < 200e6; written += 1e5) yield Buffer.alloc(1e5, 'x');
    };
    const receiver = await Receiver.start((response) => Readable.from(chunks()).pipe(response));
    expect((await outcome(receiver.url, {}, 'succeeded')).attempts[0].responseBody).toBe('x'.repeat(8192));
    expect(written).toBeLessThan(50e6);
  });

  test('a gzip reply is readable, and cut after decoding', async () => {
    const receiver = await Receiver.start((response) =>
      response.writeHead(400, { 'content-encoding': 'gzip' }).end(gzipSync(`\0${'é'.repeat(5e6)}`)),
    );
    expect((await outcome(receiver.url, {}, 'failed')).attempts[0].responseBody).toBe(
      `\0${'é'.repeat(4095)}`,
    );
  });

  test.each([408, 429, 500, 503, 599])('%d is retried', async (status) => {
    const receiver = await Receiver.start((_, __, count) => (count === 1 ? status : 200));
    expect((await outcome(receiver.url, QUICK, 'succeeded')).attempts).toMatchObject([
      { number: 1, responseStatus: status, error: 'http_status' },
      { number: 2, responseStatus: 200, error: null },
    ]);
  });

  test.each([400, 401, 404, 422])('%d fails at once', async (status) => {
    const receiver = await Receiver.start((response) => response.writeHead(status).end('No such order'));
    expect(await outcome(receiver.url, QUICK, 'failed')).toMatchObject({
      error: 'http_status',
      nextAttemptAt: null,
      attempts: [{ responseStatus: status, responseBody: 'No such order' }],
    });
  });

  test('a redirect is not followed, and the story shows where it pointed', async () => {
    const receiver = await Receiver.start((response) =>
      response.writeHead(302, { location: '/elsewhere' }).end(),
    );
    await outcome(receiver.url, { ...QUICK, name: 'ERP' }, 'failed');
    expect((await at.tenant.document('doc', 'export_failed')).story[1].message).toBe(
      'Attempt 1 to "ERP" failed. The endpoint answered 302 Found, pointing to /elsewhere (redirects are not followed). This is not retried. Mend the cause, then send it again.',
    );
    expect(receiver.requests).toHaveLength(1);
  });

  test('410 fails and disables the webhook, which keeps its place in each mailbox', async () => {
    const { tenant } = at;
    const receiver = await Receiver.start(() => 410);
    const { webhook } = await outcome(receiver.url, QUICK, 'failed');
    await eventually(async () =>
      expect(await tenant.api.get(`/v1/webhooks/${webhook}`)).toMatchObject({
        disabled: true,
        activeIn: ['invoices'],
      }),
    );
    await tenant.send('later');
    expect((await tenant.document('later')).notSent).toMatchObject([{ reason: 'disabled' }]);
    receiver.respond = () => 200;
    await tenant.api.patch(`/v1/webhooks/${webhook}`, { disabled: false });
    await tenant.send('enabled');
    expect((await tenant.document('enabled')).sent).toBe(1);
  });

  test('410 disables neither a webhook with a placeholder nor one that was edited meanwhile', async () => {
    const { tenant } = at;
    const receiver = await Receiver.start(async (_, { path }) => {
      if (path === '/edited')
        await tenant.api.patch(`/v1/webhooks/${edited.id}`, { url: `${receiver.url}/mended` });
      return 410;
    });
    const edited = await tenant.webhook(`${receiver.url}/edited`);
    const templated = await tenant.webhook(`${receiver.url}/{n}`);
    await tenant.send('doc', '{"n":1}');
    await Promise.all([edited, templated].map((webhook) => tenant.delivery(webhook, 'failed')));
    // The registry has read those two outcomes once it has acted on a later one.
    const later = await at.installation.tenant();
    const { id } = await later.webhook(receiver.url);
    await later.send('doc');
    await eventually(async () => expect((await later.api.get(`/v1/webhooks/${id}`)).disabled).toBe(true));
    expect((await tenant.api.all('/v1/webhooks')).map(({ disabled }) => disabled)).toEqual([false, false]);
  });
});

describe('the schedule', () => {
  test('by default, retries come after 1, 4, 9, 16 and 25 minutes, and the sixth try is the last', async () => {
    const { tenant } = at;
    const receiver = await Receiver.start(() => 500);
    const webhook = await tenant.webhook(receiver.url);
    await tenant.send('doc');
    const minutes = [];
    for (let tries = 1; tries <= 5; tries++) {
      const delivery = await eventually(async () => {
        const found = await tenant.delivery(webhook, 'retrying');
        expect(found.attempts).toHaveLength(tries);
        expect(found.nextAttemptAt).not.toBeNull();
        return found;
      });
      minutes.push(waitAfter(delivery) / 60_000);
      // A release sends what waits at once, and uses up no try.
      await tenant.api.patch(`/v1/webhooks/${webhook.id}`, { held: true });
      await tenant.delivery(webhook, 'held');
      await tenant.api.patch(`/v1/webhooks/${webhook.id}`, { held: false });
    }
    expect(minutes).toEqual([1, 4, 9, 16, 25]);
    expect((await tenant.delivery(webhook, 'failed')).attempts).toHaveLength(6);
    expect(receiver.requests).toHaveLength(6);
  });

  test('no retry is early, and each comes under one id, freshly signed', async () => {
    const receiver = await Receiver.start(() => 500);
    const delays = [0.2, 0.4, 1.2];
    const webhook = await at.tenant.webhook(receiver.url, { retry: { delays } });
    await at.tenant.send('doc', '{"name":"Zoë"}');
    const { id } = await at.tenant.delivery(webhook, 'failed');
    const { requests } = receiver;
    expect(requests.map(({ headers }) => headers['webhook-id'])).toEqual([id, id, id, id]);
    delays.forEach((delay, index) => {
      const late = requests[index + 1].at - requests[index].at - delay * 1000;
      expect(late).toBeGreaterThanOrEqual(0);
    });
    expect(Number(requests[3].headers['webhook-timestamp'])).toBeGreaterThan(
      Number(requests[0].headers['webhook-timestamp']),
    );
    for (const { bytes, headers } of requests)
      expect(new Webhook(webhook.secret).verify(bytes, headers)).toEqual({ name: 'Zoë' });
  });

  test.each([
    ['120', 120],
    ['5', 60],
    ['86400', 3600],
  ])('Retry-After: %s waits %d s', async (asked, seconds) => {
    const receiver = await Receiver.start((response) =>
      response.writeHead(429, { 'retry-after': asked }).end(),
    );
    expect(waitAfter(await outcome(receiver.url, {}, 'retrying'))).toBe(seconds * 1000);
  });

  test('mending the URL mends its retries, but a new placeholder cannot be filled in', async () => {
    const { tenant } = at;
    const receiver = await Receiver.start(async (_, { path }) => {
      if (path === '/new') return 200;
      await tenant.api.patch(`/v1/webhooks/${path === '/a' ? a.id : b.id}`, {
        url: receiver.url + (path === '/a' ? '/new' : '/{n}'),
      });
      return 503;
    });
    const [a, b] = [
      await tenant.webhook(`${receiver.url}/a`, QUICK),
      await tenant.webhook(`${receiver.url}/b`, QUICK),
    ];
    await tenant.send('doc', '{"n":1}');
    expect((await tenant.delivery(a, 'succeeded')).attempts.map(({ url }) => new URL(url).pathname)).toEqual([
      '/a',
      '/new',
    ]);
    expect((await tenant.delivery(b, 'failed')).detail).toContain(
      '{n} was added after this delivery was made',
    );
  });
});

describe('no reply', () => {
  test('a refused connection is retried', async () => {
    const receiver = await Receiver.start();
    await receiver.close();
    expect(errorsOf(await outcome(receiver.url, QUICK, 'failed'))).toEqual([
      'connection_refused',
      'connection_refused',
    ]);
  });

  test('a name that does not resolve is retried', async () => {
    expect(errorsOf(await outcome('https://nowhere.test/', QUICK, 'failed'))).toEqual(['dns', 'dns']);
  });

  test('a certificate that is not trusted is retried, and a trusted one works', async () => {
    const bad = await Receiver.start(undefined, untrusted);
    const failed = await outcome(bad.url, QUICK, 'failed');
    expect([errorsOf(failed), failed.detail, bad.requests]).toEqual([
      ['tls', 'tls'],
      expect.stringMatching(/self-signed|signature/),
      [],
    ]);
    const good = await Receiver.start(undefined, trusted);
    await outcome(`https://receiver.test:${good.port}`, {}, 'succeeded');
  });

  test('a connection that is not made within HOOKYARD_CONNECT_SECONDS is retried', () =>
    withSocketServer(
      () => {},
      async (port) => {
        const [attempt] = (await outcome(`https://127.0.0.1:${port}`, {}, 'retrying')).attempts;
        expect(attempt.error).toBe('connect_timeout');
        expect(attempt.durationMs).toBeGreaterThan(2700);
      },
    ));

  test.each([
    ['closes', (socket) => socket.once('data', () => socket.end())],
    ['resets', (socket) => socket.once('data', () => socket.resetAndDestroy())],
    ['does not speak HTTP', (socket) => socket.once('data', () => socket.write('220 mail ready\r\n'))],
  ])('an endpoint that %s is retried', (_, onSocket) =>
    withSocketServer(onSocket, async (port) => {
      expect(errorsOf(await outcome(`http://127.0.0.1:${port}`, QUICK, 'failed'))).toEqual([
        'connection_closed',
        'connection_closed',
      ]);
    }),
  );

  test('a reused connection that is reset is sent again at once, and not counted', async () => {
    const receiver = await Receiver.start((response, _, count) =>
      count === 2 ? response.socket.resetAndDestroy() : 200,
    );
    const { webhook } = await outcome(receiver.url, {}, 'succeeded');
    await at.tenant.send('second');
    await at.tenant.document('second');
    const { id, attempts } = await at.tenant.delivery({ id: webhook }, 'succeeded');
    expect(attempts).toMatchObject([{ error: null }]);
    expect(receiver.requests.slice(1).map(({ headers }) => headers['webhook-id'])).toEqual([id, id]);
  });

  test('a read timeout fails and is not retried, unless the webhook asks', async () => {
    const receiver = await Receiver.start(() => {});
    const failed = await outcome(receiver.url, { ...QUICK, timeoutSeconds: 0.3 }, 'failed');
    expect([errorsOf(failed), receiver.requests.length]).toEqual([['read_timeout'], 1]);
    expect(failed.attempts[0].durationMs).toBeGreaterThanOrEqual(299);
    const retry = { delays: [0.05], onReadTimeout: true };
    expect(errorsOf(await outcome(receiver.url, { retry, timeoutSeconds: 0.3 }, 'failed'))).toEqual([
      'read_timeout',
      'read_timeout',
    ]);
  });
});

describe('the address guard', () => {
  test.each(['127.0.0.2', '[::ffff:127.0.0.2]', '2130706434', '0x7f.2', '[::1]'])(
    'refuses %s on saving',
    async (host) => {
      const { status, body } = await at.tenant.api.call('POST', '/v1/webhooks', {
        mailbox: 'invoices',
        url: `http://${host}/`,
      });
      expect([status, body.code, body.errors[0].pointer]).toEqual([422, 'target_blocked', '/url']);
      expect(body.detail).toContain('HOOKYARD_ALLOW_TARGETS');
    },
  );

  test('a name is judged by the address that is dialled', async () => {
    const receiver = await Receiver.start();
    const blocked = await outcome(`http://other-loopback.test:${receiver.port}/`, QUICK, 'failed');
    expect([errorsOf(blocked), blocked.detail]).toEqual([
      ['target_blocked'],
      expect.stringContaining('--local'),
    ]);
    await outcome(`http://both.test:${receiver.port}/allowed`, {}, 'succeeded');
    expect(receiver.requests.map(({ path }) => path)).toEqual(['/allowed']);
  });
});
