import fc from 'fast-check';
import { Backlog } from './backlog.js';
import { commitOf, committedIn } from './progress.js';

const KIB = 1024;
const turns = { accountOf: ({ key }) => String(key), records: 10, bytes: 512 * KIB };
const value = Buffer.alloc(40 * KIB);
const logOf = (accounts) => [...accounts].map((key, offset) => ({ key, offset, value }));

/** A consumer of one partition, which starts from a commit. */
function consumer(log, commit = { offset: '0', metadata: null }) {
  const backlog = new Backlog(600 * KIB, turns);
  const progress = committedIn(commit.metadata, Number(commit.offset));
  let next = progress.handledTo;
  backlog.resume('t', 0, progress);
  return {
    read(count) {
      if (!backlog.hasRoom) return;
      const records = log.slice(next, next + count);
      backlog.add('t', 0, records, (next += records.length), 0);
    },
    refill(count) {
      const line = backlog.lineToRefill();
      const end = Math.min(line?.leftFrom + count, log.length);
      if (line) backlog.refill(line, log.slice(line.leftFrom, end), end);
    },
    handle() {
      const batch = backlog.take(0);
      backlog.handled();
      return batch;
    },
    commit: () => commitOf({ ...backlog.progress()[0], serial: 1 }),
  };
}

test('a line that has fallen behind stops the reading while it holds a huge batch, even in keys', () => {
  const backlog = new Backlog(2 ** 20, { accountOf: () => 'acme', records: 500, bytes: 2 ** 30 });
  const key = Buffer.alloc(2 ** 20);
  const records = Array.from({ length: 200 }, (_, offset) => ({ offset, key, value: Buffer.alloc(0) }));
  backlog.add('event.published', 0, records, 200, 0);
  expect(backlog.hasRoom).toBe(false);
  backlog.take(0);
  expect(backlog.hasRoom).toBe(true);
});

test("an account's record does not wait behind another's burst, however long that is", () => {
  const { read, handle, commit } = consumer(logOf(`${'a'.repeat(5000)}b`));
  for (let n = 0; n <= 500; n++) read(10);
  expect(handle().map(({ key, offset }) => key + offset)).toEqual(['b5000', 'a0', 'a1']);
  expect(commit()).toEqual({ offset: '2', metadata: '{"serial":1,"handledTo":5001,"behind":[["a",2]]}' });
});

test('a record that is kept beside a dropped burst does not hold on to its fetch', () => {
  const { read, handle } = consumer(logOf(`${'a'.repeat(100)}b`));
  for (let n = 0; n <= 10; n++) read(10);
  const [kept] = handle();
  expect([String(kept.key), kept.value.equals(value), kept.value.buffer === value.buffer]).toEqual([
    'b',
    true,
    false,
  ]);
});

test('every record is handled once and in its account’s order, through any handovers', () => {
  const step = fc.tuple(
    fc.constantFrom('read', 'read', 'refill', 'handle', 'handover'),
    fc.integer({ min: 1, max: 30 }),
  );
  const accounts = fc.array(fc.constantFrom(...'aaaaaabbc'), { maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(accounts, fc.array(step, { maxLength: 80, size: 'max' }), (keys, steps) => {
      const [log, handled] = [logOf(keys), []];
      let own = consumer(log);
      const rest = Array.from({ length: 900 }, (_, n) => [['read', 'refill', 'handle'][n % 3], 20]);
      for (const [name, count] of [...steps, ...rest]) {
        if (name === 'handover') own = consumer(log, own.commit());
        else handled.push(...(own[name](count) ?? []));
      }
      const offsetsOf = (records) =>
        [...'abc'].map((a) => records.filter(({ key }) => String(key) === a).map((r) => r.offset));
      expect(offsetsOf(handled)).toEqual(offsetsOf(log));
      expect(own.commit()).toEqual({
        offset: String(log.length),
        metadata: `{"serial":1,"handledTo":${log.length},"behind":[]}`,
      });
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('a commit that cannot name every waiting account loses none of their records', () => {
  const log = Array.from({ length: 200 }, (_, offset) => ({
    key: `${offset}`.padEnd(128, 'x'),
    offset,
    value: Buffer.alloc(1),
  }));
  const first = consumer(log);
  first.read(200);
  const { offset, metadata } = first.commit();
  const { handledTo, behind } = JSON.parse(metadata);
  expect([offset, metadata.length < 4096, behind.length]).toEqual(['0', true, handledTo]);
});

test('an account that is postponed on many partitions leaves room to read the others', () => {
  const backlog = new Backlog(600 * KIB, turns);
  backlog.postpone('a', []);
  for (let partition = 0; partition < 30; partition++)
    backlog.add('t', partition, logOf('a'.repeat(20)), 20, 0);
  expect([backlog.hasRoom, backlog.hasRecords]).toEqual([true, false]);
});
