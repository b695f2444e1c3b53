import { Receiver } from '@hookyard/testing';
import { useInstallation } from '../support/installation.js';

const at = useInstallation();

// apps/delivery/src/destinations/http/exchange.test.ts has the many ways in which a reply can be untidy.
test('replies with LF line ends are read by their status, and each gets a new connection', async () => {
  const replies = [
    'HTTP/1.1 503 Busy\nContent-Length: 5\n\nlater',
    'HTTP/1.1 200 OK\nContent-Length: 2\n\nok',
  ];
  const ports = new Set();
  const receiver = await Receiver.start(({ socket }, _, count) => {
    ports.add(socket.remotePort);
    socket.write(replies[count - 1]);
  });
  const webhook = await at.tenant.webhook(receiver.url, { retry: { delays: [0, 0] } });
  await at.tenant.send('doc');
  expect((await at.tenant.delivery(webhook, 'succeeded')).attempts).toMatchObject([
    { responseStatus: 503, responseBody: 'later', error: 'http_status' },
    { responseStatus: 200, responseBody: 'ok', error: null },
  ]);
  expect([receiver.requests.length, ports.size]).toEqual([2, 2]);
});
