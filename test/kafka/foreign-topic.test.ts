import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { eventually, Relay } from '@hookyard/testing';
import { makeTopic, recordsIn } from '../support/topics.js';
import { useBroker } from './broker.js';

const at = useBroker();
const BROKER = process.env.HOOKYARD_TEST_KAFKA;
const REAL = { host: '127.0.0.1', port: Number(BROKER.split(':')[1]) };
let count = 0;

/** `route` picks the port that is dialled for a broker's, so that an advertised address can lead to a relay. */
async function open({ config, route = (port) => port, ...access } = {}) {
  const topic = `${at.prefix}theirs-${++count}`;
  if (!access.brokers || access.brokers.includes(REAL)) await makeTopic(BROKER, topic, config);
  const sockets = [];
  const dial = async ({ port }) => {
    const socket = connect(route(port), '127.0.0.1');
    sockets.push(socket);
    await once(socket, 'connect');
    return socket;
  };
  const times = { connectMs: 20_000, staleMs: 20_000, timeoutMs: 20_000, idleMs: 60_000 };
  const writer = await at.bus.foreignTopic({ brokers: [REAL], topic, sasl: null, dial, ...times, ...access });
  const write = (value, key = 'key') => writer.write({ key, value: Buffer.from(value), headers: [] });
  return { write, sockets, read: () => recordsIn(BROKER, topic) };
}

/** A server that is no broker. It answers each request with what `answer` makes of the request's id and its number. */
async function serve(answer) {
  const server = createServer((socket) => {
    let nth = 0;
    socket.on('error', () => undefined);
    socket.on('data', (request) => socket.write(answer(request.subarray(8, 12), ++nth, request)));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { host: '127.0.0.1', port: server.address().port };
}
const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const sized = (...parts) => {
  const bytes = Buffer.concat([Buffer.alloc(4), ...parts]);
  bytes.writeInt32BE(bytes.length - 4);
  return bytes;
};

test('records that are written together share a connection, and one that is too large fails alone', async () => {
  const { write, sockets, read } = await open({ config: { 'max.message.bytes': '2000' } });
  const values = Array.from({ length: 60 }, (_, n) => `${n} ${'x'.repeat(n === 7 ? 3000 : 100)}`);
  const results = await Promise.all(values.map((value, n) => write(value, `key ${n % 5}`)));
  expect(results.splice(7, 1)).toMatchObject([{ error: 'body_too_large', isRefusal: true }]);
  const records = await read();
  const bodyAt = ({ partition, offset }) =>
    records.find((record) => record.partition === partition && BigInt(record.offset) === offset).body;
  expect([results.map(bodyAt), records.length, sockets.length]).toEqual([values.toSpliced(7, 1), 59, 1]);
});

test('an idle connection is closed, and one that breaks is replaced within the write', async () => {
  const { write, sockets, read } = await open({ idleMs: 500 });
  await write('a');
  await eventually(() => expect(sockets.every(({ destroyed }) => destroyed)).toBe(true));
  await write('b');
  // The broker closes its end only after the next request has been sent.
  sockets.at(-1).end();
  await write('c');
  expect((await read()).map(({ body }) => body)).toEqual(['a', 'b', 'c']);
});

test('a silent broker ends each write, and a record that was not sent by then never is', async () => {
  const relay = await Relay.start(REAL.port);
  const { write, read } = await open({ route: () => relay.port, timeoutMs: 2000, connectMs: 1000 });
  await eventually(async () => expect(await write('first')).toHaveProperty('offset'));
  relay.stall();
  const sent = write('sent');
  const behind = write('x'.repeat(300_000));
  expect([(await sent).error, (await behind).error]).toEqual(['read_timeout', 'connect_timeout']);
  expect((await write('unsent')).error).toBe('connect_timeout');
  relay.mend();
  await eventually(async () => expect(await write('last')).toHaveProperty('offset'));
  expect((await read()).filter(({ body }) => !['first', 'sent', 'last'].includes(body))).toEqual([]);
});

test('a silent broker in the list does not keep the next from being asked', async () => {
  const { write } = await open({ brokers: [await serve(() => ''), REAL], connectMs: 10_000 });
  expect(await write('a')).toHaveProperty('offset', 0n);
});

test.each([
  ['a negative size', (id) => Buffer.concat([hex('fffffffc'), id])],
  ['a size of 2 GiB', (id) => Buffer.concat([hex('7fffffff'), id])],
  ["another request's id", () => sized(hex('00000063 00000000'))],
  ['a count of 2 billion', (id) => sized(id, hex('00000000 7fffffff'))],
  ['a length that leads back', (id) => sized(id, hex('00000000 7fffffff 00000001 fff4 00000001 ffff'))],
  ['no topic', (id) => sized(id, hex('00000000 00000000 ffff 00000001 00000000'))],
])('a reply with %s closes the connection', async (_, answer) => {
  const { write, sockets } = await open({ brokers: [await serve(answer)] });
  expect(await write('a')).toMatchObject({
    error: 'connection_closed',
    detail: expect.stringContaining('not Kafka'),
  });
  expect(sockets.map(({ destroyed }) => destroyed)).toEqual([true]);
});

test('a server cannot ask SCRAM for endless work', async () => {
  const greedy = await serve((id, nth, request) => {
    if (nth === 1) return sized(id, hex('0000 00000000'));
    const nonce = /r=(.*)$/.exec(request.toString())[1];
    return sized(id, hex('0000 ffff'), sized(Buffer.from(`r=${nonce}x,s=c2FsdA==,i=2000000000`)));
  });
  const sasl = { mechanism: 'scram-sha-512', user: 'me', password: 'secret' };
  const { write } = await open({ brokers: [greedy], sasl });
  expect(await write('a')).toMatchObject({
    error: 'sign_in_failed',
    detail: expect.stringContaining('more than 16384 iterations'),
  });
});
