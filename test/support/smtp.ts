import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';

/** A real SMTP server on loopback that keeps what it gets. It knows no address that starts with `nobody`. */
export class MailServer {
  mails = [];
  port = 0;
  #server;

  /** The program's settings for this server. The password is there to be searched for in its output. */
  get env() {
    return {
      HOOKYARD_SMTP_URL: `smtp://hookyard:MARK%20p%40ss@127.0.0.1:${this.port}`,
      HOOKYARD_MAIL_FROM: 'Hookyard <hooks@example.com>',
      HOOKYARD_MAIL_QUIET_SECONDS: '1',
    };
  }

  async start() {
    this.#server = new SMTPServer({
      disabledCommands: ['STARTTLS'],
      allowInsecureAuth: true,
      disableReverseLookup: true,
      onAuth: ({ username, password }, _, done) =>
        password === 'MARK p@ss' ? done(null, { user: username }) : done(new Error('Wrong password')),
      onRcptTo: ({ address }, _, done) =>
        done(address.startsWith('nobody') ? new Error('5.1.1 No such user') : null),
      onData: async (stream, { envelope }, done) => {
        this.mails.push({
          ...(await PostalMime.parse(await buffer(stream))),
          recipients: envelope.rcptTo.map(({ address }) => address),
        });
        done();
      },
    });
    await once(this.#server.listen(this.port, '127.0.0.1'), 'listening');
    this.port = this.#server.server.address().port;
  }

  stop() {
    return new Promise((resolve) => this.#server.close(resolve));
  }

  mailsTo(address) {
    return this.mails.filter(({ recipients }) => recipients.includes(address));
  }
}
