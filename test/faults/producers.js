import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs from 'kafkajs';

export const MAILBOXES = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
const TICK_MS = 100;

/** The same on every try, since an id makes a repeat harmless only in its own mailbox. */
const mailboxOf = ({ name }) =>
  name.startsWith('ordered') ? 'ordered' : MAILBOXES[/\d+/.exec(name)[0] % MAILBOXES.length];

/** Hands in events over HTTP and Kafka at a steady rate, and hooks and registry changes beside them. */
export class Producers {
  #running = [];
  #stopping = false;

  /** `link` is the path of a flow's link. */
  constructor({ rig, ledger, account, link }) {
    Object.assign(this, { rig, ledger, account, link });
    const kafka = new kafkajs.Kafka({
      brokers: rig.brokers,
      sasl: rig.sasl,
      logLevel: kafkajs.logLevel.NOTHING,
      requestTimeout: 5000,
      retry: { retries: 1 },
    });
    // Its own retries can acknowledge what they did not send. See libs/bus/src/producer.ts.
    this.kafka = kafka.producer({
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
      retry: { retries: 0 },
    });
  }

  async start(perSecond) {
    await this.kafka.connect();
    const perTick = (share) => (perSecond * share * TICK_MS) / 1000;
    const post = (path) => (events) => this.#post(path, events.map((event) => this.#json(event)).join('\n'));
    this.#running = [
      // These callers give up on a refusal. What they offered may or may not have been kept.
      ...[1, 2, 3, 4].map(() =>
        this.#repeat('http', perTick(0.04), post('/v1/events'), { most: 1, insist: false }),
      ),
      this.#repeat('batch', perTick(0.44), post('/v1/events/batch')),
      this.#repeat('kafka', perTick(0.38), (events) => this.#produce(events)),
      this.#repeat('ordered', perTick(0.02), post('/v1/events/batch')),
      this.#repeat('hook', 1, ([{ name, data }]) => this.#post(this.link, data, { 'webhook-id': name }), {
        most: 1,
      }),
      this.#repeat(
        'template',
        0.2,
        ([{ name }]) =>
          this.#post(
            '/v1/events',
            JSON.stringify({ type: 'template.needed', mailbox: 'a', id: name, document: name }),
          ),
        { most: 1 },
      ),
      this.#repeat(
        'mailbox',
        0.1,
        ([{ name }]) => this.#post('/v1/mailboxes', JSON.stringify({ id: name })),
        { most: 1, insist: false },
      ),
    ];
  }

  /** Those that insist first see their last offer through. */
  async stop() {
    this.#stopping = true;
    await Promise.all(this.#running);
    await this.kafka.disconnect();
  }

  abandon() {
    this.abandoned = true;
    return this.stop();
  }

  /** One offer at a time, so that a stream's order of acceptance is its order of numbers. It catches up after a wait. */
  async #repeat(stream, perTick, send, { most = 200, insist = true } = {}) {
    let [owed, lastAt] = [0, Date.now()];
    while (!this.#stopping) {
      if (owed < 1) await sleep(TICK_MS);
      owed = Math.min(owed + (perTick * (Date.now() - lastAt)) / TICK_MS, most === 1 ? 5 : Infinity);
      lastAt = Date.now();
      const events = Array.from({ length: Math.min(Math.floor(owed), most) }, () =>
        this.ledger.offer(stream),
      );
      if (events.length === 0) continue;
      owed -= events.length;
      let taken = await send(events);
      while (!taken && insist && !this.abandoned) taken = await sleep(200).then(() => send(events));
      if (taken) this.ledger.acknowledge(events);
    }
  }

  #json({ name, data }) {
    const mailbox = mailboxOf({ name });
    return `{"account":"${this.account}","type":"document.processed","mailbox":"${mailbox}","id":"${name}","document":"${name}","data":${data}}`;
  }

  async #post(path, body, headers) {
    const status = await this.rig.call('POST', path, body, headers).then(
      (answer) => answer.status,
      (error) => error.code ?? error.name,
    );
    if (status === 201 || status === 202) return true;
    this.ledger.refusals.push(status);
    return false;
  }

  #produce(events) {
    const messages = events.map((event) => ({ key: event.name, value: this.#json(event) }));
    return this.kafka.send({ topic: 'document.processed', messages }).then(Boolean, () => false);
  }
}
