import { check } from './check.js';
import { Ledger } from './ledger.js';

test.each([
  ['lost', (ledger) => ledger.acknowledge([ledger.offer('hook')])],
  ['altered', ({ arrivals }) => (arrivals[0].body = JSON.stringify(JSON.parse(arrivals[0].body)))],
  ['unsigned', ({ arrivals }) => (arrivals[0].signed = false)],
  ['underAnotherId', ({ arrivals }) => arrivals.push({ ...arrivals[0], id: 'other' })],
  ['outOfOrder', (ledger) => (ledger.delivered = new Set([...ledger.delivered].reverse()))],
  ['outOfOrder', (_, { rows }) => rows.reverse()],
  ['writtenTwice', (_, { rows }) => rows.push(rows.at(-1))],
  ['misreported', (_, { deliveries }) => (deliveries[0].status = 'pending')],
])('the checker finds what is %s, and nothing else', (promise, spoil) => {
  const ledger = new Ledger();
  const [events, hooks] = ['ordered', 'hook'].map((stream) => [ledger.offer(stream), ledger.offer(stream)]);
  ledger.acknowledge([...events, ...hooks]);
  for (const { name, data } of events)
    ledger.arrive({ name, id: name, body: data, signed: true, status: 200 });
  const said = {
    deliveries: events.map(({ name }) => ({ id: name, document: name, status: 'succeeded' })),
    documents: events.map(({ name }) => ({ id: name, status: 'processed', sent: 1 })),
    rows: hooks.map(({ data }) => data.replace(', ', ',')),
    mailboxes: [],
  };
  const broken = () =>
    Object.entries(check(ledger, said)).flatMap(([name, found]) => (found.length > 0 ? [name] : []));
  expect(broken()).toEqual([]);
  spoil(ledger, said);
  expect(broken()).toEqual([promise]);
});
