// The endpoint, in a process of its own. It notes when each event came and whether it came intact.
import { createServer } from 'node:http';
import { dataOf, now } from './payload.js';

let arrivals = new Map();
let faults = { altered: 0, unsigned: 0, repeated: 0 };
let expected = Infinity;

function reportIfDone() {
  if (arrivals.size < expected) return;
  process.send({ arrivals: [...arrivals], faults });
  [arrivals, faults, expected] = [new Map(), { altered: 0, unsigned: 0, repeated: 0 }, Infinity];
}

const server = createServer((request, response) => {
  let body = '';
  request.setEncoding('utf8').on('data', (text) => (body += text));
  request.on('end', () => {
    const at = now();
    response.end();
    const n = parseInt(body.slice('{"n":'.length));
    if (body !== dataOf(n)) faults.altered++;
    if (!request.headers['webhook-signature']) faults.unsigned++;
    if (arrivals.has(n)) faults.repeated++;
    arrivals.set(n, at);
    reportIfDone();
  });
});

process.on('message', (count) => {
  expected = count;
  reportIfDone();
});
process.on('disconnect', () => process.exit());
server.listen(0, '127.0.0.1', () => process.send(`http://127.0.0.1:${server.address().port}`));
