import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, HOOKYARD, listening, Program, Receiver } from '@hookyard/testing';
import { makeCertificate } from '../support/certificate.js';
import { useInstallation } from '../support/installation.js';

const [ours, strangers] = [makeCertificate(), makeCertificate()];
/** The proxy dials from an address of its own, so a receiver can tell who came. */
const SOURCE = '127.0.0.7';
let proxy;

const at = useInstallation(
  {
    HOOKYARD_ALLOW_TARGETS: '127.0.0.1/32',
    HOOKYARD_EGRESS_IPS: `${SOURCE}, 2001:db8::/32`,
    HOOKYARD_CA_FILE: ours.file,
    NODE_TLS_REJECT_UNAUTHORIZED: '0',
  },
  async (installation) => {
    const port = await freePort();
    const config = join(ours.folder, 'tinyproxy.conf');
    writeFileSync(
      config,
      `Listen 127.0.0.1\nPort ${port}\nBind ${SOURCE}\nBasicAuth hookyard MARKpassword\nLogLevel Connect\n`,
    );
    proxy = new Program(['-d', '-c', config], {}, 'tinyproxy');
    await listening(port);
    await installation.serve([], { HOOKYARD_EGRESS_PROXY: `http://hookyard:MARKpassword@127.0.0.1:${port}` });
  },
);
afterAll(async () => {
  await proxy.stop('SIGKILL');
  for (const { folder } of [ours, strangers]) rmSync(folder, { recursive: true });
});

async function outcome(url, status) {
  const webhook = await at.tenant.webhook(url, { retry: { delays: [] } });
  await at.tenant.send('doc', '{"n":7.0}');
  const delivery = await at.tenant.delivery(webhook, status);
  await at.tenant.api.delete(`/v1/webhooks/${webhook.id}`);
  return delivery;
}

test.each([
  ['http', {}],
  ['https', ours],
])(
  'an %s delivery leaves through the proxy, which is told an address and nothing more',
  async (scheme, options) => {
    const seen = [];
    const receiver = await Receiver.start(
      ({ socket }) => (seen.push([socket.remoteAddress, socket.servername]), 200),
      options,
    );
    await outcome(`${scheme}://receiver.test:${receiver.port}/in`, 'succeeded');
    expect(seen).toEqual([[SOURCE, scheme === 'https' ? 'receiver.test' : undefined]]);
    expect(receiver.requests).toMatchObject([
      { path: '/in', body: '{"n":7.0}', headers: { host: `receiver.test:${receiver.port}` } },
    ]);
    expect(receiver.requests[0].headers['proxy-authorization']).toBeUndefined();
    expect(proxy.output).toContain(`CONNECT 127.0.0.1:${receiver.port} `);
    expect(proxy.output).not.toContain('receiver.test');
  },
);

test('the address guard is still in force', async () => {
  const receiver = await Receiver.start();
  expect((await outcome(`http://other-loopback.test:${receiver.port}/`, 'failed')).error).toBe(
    'target_blocked',
  );
  expect(proxy.output).not.toContain('127.0.0.2');
});

test('a certificate of another authority, or for another name, is refused whatever the environment says', async () => {
  const [stranger, own] = [await Receiver.start(undefined, strangers), await Receiver.start(undefined, ours)];
  expect((await outcome(stranger.url, 'failed')).error).toBe('tls');
  expect(await outcome(`https://both.test:${own.port}/`, 'failed')).toMatchObject({
    error: 'tls',
    detail: expect.stringContaining('ALTNAME'),
  });
  expect([stranger.requests, own.requests]).toEqual([[], []]);
});

test('the source addresses are published, to callers with no key too', async () => {
  expect(await at.tenant.api.withKey(undefined).get('/v1/egress')).toEqual({
    ips: [SOURCE, '2001:db8::/32'],
  });
});

test('a CA file that holds no certificate stops the start', async () => {
  const program = new Program([HOOKYARD, 'serve', 'delivery'], {
    ...at.installation.env,
    HOOKYARD_CA_FILE: 'package.json',
  });
  expect([await program.exited, program.output]).toEqual([
    1,
    expect.stringMatching(/^HOOKYARD_CA_FILE must name a file of PEM certificates/m),
  ]);
});

test('when the proxy cannot connect, or is down, nothing goes round it', async () => {
  const closed = await Receiver.start();
  await closed.close();
  expect(await outcome(closed.url, 'failed')).toMatchObject({
    error: 'connection_refused',
    detail: expect.stringContaining('The egress proxy made no connection'),
  });
  await proxy.stop('SIGKILL');
  const receiver = await Receiver.start();
  expect((await outcome(receiver.url, 'failed')).detail).toBe(
    'The egress proxy could not be reached (ECONNREFUSED).',
  );
  expect([receiver.requests, at.installation.output.includes('MARK')]).toEqual([[], false]);
});
