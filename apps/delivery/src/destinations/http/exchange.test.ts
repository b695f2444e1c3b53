import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { gzipSync } from 'node:zlib';
import { ConnectionPool } from './connection-pool.js';
import { exchange } from './exchange.js';
import { READ_BYTES } from './reply.js';

const BODY = '\r\nContent-Length: 2\r\n\r\nok';
const CHUNKED = 'Transfer-Encoding: chunked';
const line = (text) => `${text}${BODY}`;
const header = (text) => `HTTP/1.1 200 OK\r\n${text}${BODY}`;

/** Each is a 200 whose body is "ok", and which curl reads as a 200. */
const UNTIDY = {
  'LF line ends': 'HTTP/1.1 200 OK\nContent-Length: 2\n\nok',
  'LF line ends and no length': 'HTTP/1.0 200 OK\nServer: x\n\nok',
  'mixed line ends': 'HTTP/1.1 200 OK\r\nServer: x\nContent-Length: 2\r\n\nok',
  'LF line ends in its chunks too': `HTTP/1.1 200 OK\n${CHUNKED}\n\n1;a=b\no\n1 \nk\n0\n\n`,
  'CR CR LF line ends': 'HTTP/1.1 200 OK\r\r\nContent-Length: 2\r\r\n\r\r\nok',
  'no space before the reason': line('HTTP/1.1 200OK'),
  'more spaces in the status line': line('HTTP/1.1  200  OK '),
  'a tab in the status line': line('HTTP/1.1 \t200 OK'),
  'a substatus': line('HTTP/1.1 200.5 OK'),
  'a control character in the reason': line('HTTP/1.1 200 \x01K'),
  'a protocol in lower case': line('http/1.1 200 OK'),
  'the version 2': line('HTTP/2 200'),
  'the version 2.0': line('HTTP/2.0 200 OK'),
  'a space before a colon': header('Server : x'),
  'a space in a name': header('X Powered By: x'),
  'a name outside ASCII': header('Gr\xf6\xdfe: 1'),
  'an empty name': header(': x'),
  'a line with no colon': header('Warning in line 7'),
  'a second status line': header('HTTP/1.1 500 Oops'),
  'a folded header': header('Server: x\r\n y'),
  'a control character in a value': header('Server: \x01\x7f'),
  'a NUL in a value': header('Server: \0'),
  'a CR in a value': header('Server: a\rb'),
  'its length twice': header('Content-Length: 2'),
  'two different lengths': header('Content-Length: 1'),
  'a list of lengths': 'HTTP/1.1 200 OK\r\nContent-Length: 2, 2\r\n\r\nok',
  'a length that is no number': 'HTTP/1.1 200 OK\r\nContent-Length: two\r\n\r\nok',
  'a negative length': 'HTTP/1.1 200 OK\r\nContent-Length: -1\r\n\r\nok',
  'a length of 30 digits': `HTTP/1.1 200 OK\r\nContent-Length: ${'9'.repeat(30)}\r\n\r\nok`,
  'both a length and chunks': `HTTP/1.1 200 OK\r\nContent-Length: 2\r\n${CHUNKED}\r\n\r\n2\r\nok\r\n0\r\n\r\n`,
  'chunked twice': `HTTP/1.1 200 OK\r\n${CHUNKED}\r\n${CHUNKED}\r\n\r\n2\r\nok\r\n0\r\n\r\n`,
  'an identity encoding': header('Transfer-Encoding: identity'),
  'an untidy 100 first': line('HTTP/1.1 100 Continue\n\nHTTP/1.1 200 OK'),
  'a tidy 100 first': 'HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\n\nok',
};

/** curl reads each of these as a 200 too, but not all of the body can be had. */
const DAMAGED = {
  'only a status line': 'HTTP/1.1 200 OK\r\n',
  'a head that is cut off': 'HTTP/1.1 200 OK\r\nContent-Le',
  'a header of 90 KB': header(`Set-Cookie: ${'x'.repeat(90_000)}`),
  'a body that is not in the chunks it promised': `HTTP/1.1 200 OK\r\n${CHUNKED}\r\n\r\nok`,
  'a body that is longer than its length': 'HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\nok',
};

/** curl refuses these, but their status is plain to read. */
const BEYOND_CURL = {
  'a blank line first': line('\r\n\r\nHTTP/1.1 200 OK'),
  'a byte order mark': line('\xef\xbb\xbfHTTP/1.1 200 OK'),
  'only tabs in the status line': line('HTTP/1.1\t200\tOK'),
  'the version 1.2': line('HTTP/1.2 200 OK'),
  'CR line ends': 'HTTP/1.1 200 OK\rServer: x\r\rok',
  'no line end at all': 'HTTP/1.1 200',
};

const pool = new ConnectionPool();
const sockets = new Set();
let answer, origin;
const server = createServer({ noDelay: true }, (socket) => {
  sockets.add(socket.on('error', () => {}));
  socket.on('data', (bytes) => bytes.includes('POST /') && answer(socket));
});

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  origin = `http://127.0.0.1:${server.address().port}`;
});
afterAll(() => {
  for (const socket of sockets) socket.destroy();
  server.close();
});

const closing = (reply) => (socket) => socket.end(reply, 'latin1');
const stayingOpen = (reply) => (socket) => socket.write(reply, 'latin1');
const byteByByte = (reply) => async (socket) => {
  for (const byte of reply) {
    socket.write(byte, 'latin1');
    await setImmediate();
  }
  socket.end();
};

async function post(connection, body = Buffer.from('{}')) {
  const result = await exchange(connection, { method: 'POST', path: '/', headers: [], body }, 30);
  return 'body' in result ? { ...result, body: result.body.toString('latin1') } : result;
}

async function read(how, body = undefined) {
  answer = how;
  const connection = pool.open(origin);
  const result = await post(connection, body);
  await connection.client.destroy();
  return result;
}

function statusByCurl(reply) {
  answer = closing(reply);
  const options = ['-q', '-s', '--noproxy', '*', '-o', '/dev/null', '-w', '%{http_code}', '-d', '{}', origin];
  return new Promise((resolve) => execFile('curl', options, (_, status) => resolve(Number(status))));
}

test('every reply that curl reads as a 2xx has that status', async () => {
  let compared = 0;
  for (const [name, reply] of Object.entries({ ...UNTIDY, ...DAMAGED, ...BEYOND_CURL })) {
    const status = await statusByCurl(reply);
    if (status < 200 || status > 299) continue;
    expect([name, (await read(closing(reply))).status]).toEqual([name, status]);
    compared++;
  }
  // Versions of curl differ on a few of the replies.
  expect(compared).toBeGreaterThan(25);
});

test.each(Object.entries(UNTIDY))(
  'a reply with %s is read, and its connection is not reused',
  async (_, reply) => {
    const expected = { status: 200, body: 'ok', reusable: false };
    expect(await read(closing(reply))).toMatchObject(expected);
    expect(await read(byteByByte(reply))).toMatchObject(expected);
    expect(await read(closing(reply.replace('200', '503')))).toMatchObject({ ...expected, status: 503 });
  },
);

test.each(Object.entries({ ...DAMAGED, ...BEYOND_CURL }))(
  'the status decides a reply with %s',
  async (_, reply) => {
    expect(await read(closing(reply))).toMatchObject({ status: 200 });
    expect(await read(closing(reply.replace('200', '410')))).toMatchObject({ status: 410 });
  },
);

test("an untidy reply's headers and binary body are kept", async () => {
  const body = gzipSync('later').toString('latin1');
  const head = `HTTP/1.1 429 Slow\nRetry-After : 120 \nLocation:\r\n /a\nContent-Encoding: gzip\nContent-Length: ${body.length}`;
  expect(await read(stayingOpen(`${head}\n\n${body}`))).toEqual({
    status: 429,
    headers: {
      'retry-after': '120',
      location: '/a',
      'content-encoding': 'gzip',
      'content-length': `${body.length}`,
    },
    body,
    reusable: false,
  });
});

test('reading an untidy reply stops at the limit, and a head that never ends keeps its status', async () => {
  const { body } = await read(stayingOpen(`HTTP/1.1 200 OK\n\n${'x'.repeat(1e6)}`));
  expect(body).toBe('x'.repeat(READ_BYTES));
  expect(await read(stayingOpen('HTTP/1.1 202 Accepted\r\n'))).toMatchObject({
    status: 202,
    reusable: false,
  });
});

test.each([
  ['a tidy', line('HTTP/1.1 200 OK')],
  ['an untidy', UNTIDY['LF line ends']],
])('%s reply counts though the endpoint closes before it has read a large request', async (_, reply) => {
  // The server has a thread of its own, so that it can close while this thread is in the middle of a write.
  const worker = new Worker(
    `const { parentPort, workerData } = require('node:worker_threads');
     const server = require('node:net').createServer((socket) =>
       socket.once('data', () => socket.write(workerData, () => socket.destroy())));
     server.listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));`,
    { eval: true, workerData: reply },
  );
  const [port] = await once(worker, 'message');
  const [body, statuses] = [Buffer.alloc(8e6), []];
  for (let count = 0; count < 50; count++) {
    const connection = pool.open(`http://127.0.0.1:${port}`);
    statuses.push((await post(connection, body)).status);
    await connection.client.destroy();
  }
  await worker.terminate();
  expect(statuses).toEqual(Array(50).fill(200));
});

test.each([
  ['a greeting of another protocol', '220 mail ready\r\n'],
  ['a bare body', 'ok'],
  ['no status', line('HTTP/1.1 OK')],
  ['a status of four digits', line('HTTP/1.1 2000 OK')],
  ['a status under 100', line('HTTP/1.1 099 OK')],
  ['endless blank lines', '\r\n'.repeat(40_000)],
])('a reply with %s is not HTTP', async (_, reply) => {
  expect(await read(stayingOpen(reply))).toMatchObject({
    sent: true,
    cause: { error: 'connection_closed', message: 'The endpoint answered with something that is not HTTP.' },
  });
});

test('an interim reply alone is no reply', async () => {
  expect(await read(closing('HTTP/1.1 100 Continue\n\n'))).toEqual({ sent: true, cause: expect.anything() });
});

test('one connection carries well-formed replies, interim ones among them, until an untidy one comes', async () => {
  const [connection, before] = [pool.open(origin), sockets.size];
  const results = [];
  for (const reply of [
    line('HTTP/1.1 200 OK'),
    line('HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.1 201'),
    `HTTP/1.1 202 OK\r\nConnection: Upgrade\r\nUpgrade: h2\r\n${CHUNKED}\r\n\r\n2\r\nok\r\n0\r\n\r\n`,
    UNTIDY['LF line ends'],
  ]) {
    answer = stayingOpen(reply);
    const { status, body, reusable } = await post(connection);
    results.push([status, body, reusable]);
  }
  await connection.client.destroy();
  expect(results).toEqual([
    [200, 'ok', true],
    [201, 'ok', true],
    [202, 'ok', true],
    [200, 'ok', false],
  ]);
  expect(sockets.size - before).toBe(1);
});
