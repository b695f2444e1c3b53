import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Receiver } from '@hookyard/testing';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';

/** The host of every stored webhook. The first segment of a URL's path names its endpoint. */
export const ENDPOINT_HOST = 'receiver.test';

export const endpointOf = ({ path }) => path.split(/[/?]/)[1];

/**
 * The endpoints and the mail server around an installation. A stored URL is sealed, so its port cannot be changed.
 * The program is therefore given an egress proxy on a free port, which leads every connection to one receiver.
 */
export class Outside {
  mails = [];
  /** The addresses for which the mail server says to try later. */
  deferred = [];

  static async start() {
    const outside = new Outside();
    outside.receiver = await Receiver.start((_, request) => (endpointOf(request) === 'down' ? 503 : 200));
    outside.proxy = createServer().on('connect', (_, near) => outside.tunnel(near));
    outside.smtp = new SMTPServer({
      disabledCommands: ['STARTTLS', 'AUTH'],
      disableReverseLookup: true,
      closeTimeout: 1,
      onRcptTo: ({ address }, _, done) =>
        done(outside.deferred.includes(address) && Object.assign(new Error('Later'), { responseCode: 451 })),
      async onData(stream, { envelope }, done) {
        const { subject, text } = await PostalMime.parse(await buffer(stream));
        outside.mails.push({ to: envelope.rcptTo[0].address, subject, text });
        done();
      },
    });
    // A program that is killed resets its connections.
    outside.smtp.on('error', () => {});
    await Promise.all(
      [outside.proxy, outside.smtp].map((server) => once(server.listen(0, '127.0.0.1'), 'listening')),
    );
    return outside;
  }

  /** The settings that lead a program here. */
  get env() {
    return {
      NODE_OPTIONS: `--require ${JSON.stringify(resolve('test/support/resolver.cjs'))}`,
      HOOKYARD_ALLOW_TARGETS: '127.0.0.0/8',
      HOOKYARD_EGRESS_PROXY: `http://127.0.0.1:${this.proxy.address().port}`,
      HOOKYARD_SMTP_URL: `smtp://127.0.0.1:${this.smtp.server.address().port}`,
    };
  }

  requestsTo(endpoint) {
    return this.receiver.requests.filter((request) => endpointOf(request) === endpoint);
  }

  tunnel(near) {
    const far = connect(this.receiver.port, '127.0.0.1');
    near.write('HTTP/1.1 200 OK\r\n\r\n');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ])
      from.on('error', () => to.destroy()).pipe(to);
  }

  async close() {
    this.proxy.close();
    await Promise.all([this.receiver.close(), new Promise((closed) => this.smtp.close(closed))]);
  }
}
