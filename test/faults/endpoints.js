import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { buffer, text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { Webhook } from 'standardwebhooks';

const urlOf = async (scheme, server) => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `${scheme}://127.0.0.1:${server.address().port}`;
};

/** The receivers of webhooks and of mail. A share of first attempts fails, and answers take a moment, so that faults find work in flight. */
export class Endpoints {
  /** Each path's signing secret. */
  secrets = new Map();
  /** How much longer than usual each of these paths takes to answer, in milliseconds. */
  delays = new Map();
  /** Emits `request` for each request, before it is answered. */
  events = new EventEmitter();
  #http;
  #smtp;

  static async start(ledger, random, failing) {
    const endpoints = new Endpoints();
    endpoints.#http = createServer({ keepAliveTimeout: 120_000 }, async (request, response) => {
      // A sender that is killed may leave half a request, which no real endpoint would act on.
      const bytes = await buffer(request).catch(() => undefined);
      if (!bytes) return;
      const { 'hookyard-document': name, 'webhook-id': id } = request.headers;
      const status = !ledger.delivered.has(name) && random.share() < failing ? 500 : 200;
      ledger.arrive({
        name,
        id,
        body: bytes.toString(),
        signed: endpoints.#verifies(request, bytes),
        status,
      });
      endpoints.events.emit('request');
      setTimeout(
        () => response.writeHead(status).end(),
        (request.url === '/ordered' ? 0 : random.between(0, 60)) + (endpoints.delays.get(request.url) ?? 0),
      );
    });
    endpoints.#smtp = new SMTPServer({
      disabledCommands: ['AUTH', 'STARTTLS'],
      disableReverseLookup: true,
      closeTimeout: 100,
      onData: async (mail, _session, done) => {
        ledger.mailed += Number(/^Subject: Hookyard: (\d+)/m.exec(await text(mail))[1]);
        done();
      },
    }).on('error', () => {});
    endpoints.url = await urlOf('http', endpoints.#http);
    endpoints.smtpUrl = await urlOf('smtp', endpoints.#smtp.server);
    return endpoints;
  }

  #verifies({ url, headers }, bytes) {
    try {
      new Webhook(this.secrets.get(url)).verify(bytes, headers);
      return true;
    } catch {
      return false;
    }
  }

  close() {
    this.#http.close().closeAllConnections();
    this.#smtp.close();
  }
}
