import { Kafka, logLevel, Partitioners } from 'kafkajs';
import { Pool } from 'undici';

/** Enough that a fixed rate never waits for a connection while the contender keeps up. */
const CONNECTIONS = 256;
const ANSWER_MS = 60_000;

/** undici's lowest level, which makes no stream for an answer. */
function post(pool, { path, headers }, body) {
  return new Promise((resolve, reject) => {
    let [status, text] = [0, ''];
    pool.dispatch(
      { method: 'POST', path, headers, body },
      {
        onConnect: () => undefined,
        onHeaders: (code) => void (status = code),
        onData: (chunk) => void (status >= 300 && (text += chunk)),
        onComplete: () =>
          status < 300 ? resolve() : reject(new Error(`${path} answered ${status}: ${text}`)),
        onError: reject,
      },
    );
  });
}

function overHttp(url) {
  const pool = new Pool(url, { connections: CONNECTIONS, headersTimeout: ANSWER_MS });
  return { send: (route, events) => post(pool, route, events.join('\n')), close: () => pool.destroy() };
}

async function overKafka(brokers) {
  const producer = new Kafka({ brokers: [brokers], logLevel: logLevel.NOTHING }).producer({
    createPartitioner: Partitioners.DefaultPartitioner,
  });
  await producer.connect();
  return {
    send: ({ topic, key }, events) =>
      producer.send({ topic, acks: -1, messages: events.map((value) => ({ key, value })) }),
    close: () => producer.disconnect(),
  };
}

/** Its `send(route, events)` resolves once the contender has accepted them. */
export function senderTo({ url, brokers }) {
  return brokers ? overKafka(brokers) : overHttp(url);
}
