import { figure, TITLES } from './format.js';

/** A webhook's default 32 requests at once, each taking 200 ms. */
const SLOW_CEILING = 32 / 0.2;
const PEERS = ['outpost'];

const atLeast = (bound) => ({ words: 'at least', bound, holds: (value) => value >= bound });
const atMost = (bound) => ({ words: 'at most', bound, holds: (value) => value <= bound });
const under = (bound) => ({ words: 'under', bound, holds: (value) => value < bound });

function aim(measure, value, { words, bound, holds }, unit) {
  const measured = Number.isFinite(value);
  return {
    measure,
    aim: `${words} ${bound}${unit}`,
    value,
    figure: measured ? `${figure(value)}${unit}` : '',
    verdict: measured ? (holds(value) ? 'met' : 'missed') : 'not measured',
  };
}

/** NaN unless there is a value and none is missing. */
const extreme = (pick, values) => (values.length > 0 ? pick(...values) : NaN);

/** Hookyard's aims, each judged by the figures of this one run. */
export function aimsOf(results) {
  const rate = (workload, contender = 'hookyard') => results[workload]?.[contender]?.perSecond;
  const p99 = (contender) => results.latency?.[contender]?.p99Ms;
  const own = (workload) => results[workload]?.hookyard;
  const change = (workload, field) => own(workload)?.after[field] / own(workload)?.before[field];
  const ofFloor = (workload, floors) => (100 * rate(workload)) / rate(floors, 'floor');
  const ran = PEERS.filter((peer) => rate('single', peer));
  const perPeer = (make) =>
    ran.length > 0 ? ran.map((peer) => make(peer, TITLES[peer])) : [make('', TITLES.outpost)];
  const rivals = ['graphile', ...PEERS].map(p99).filter(Boolean);
  const loaded = ['single', 'spread', 'batches', 'kafka'].map(own).filter(Boolean);
  const sized = (count) => (count ? `${figure(count)} ` : '');

  return [
    ...perPeer((peer, title) =>
      aim(`one event a request, against ${title}`, rate('single') / rate('single', peer), atLeast(3), '×'),
    ),
    aim(
      'one event a request, against Graphile Worker',
      rate('single') / rate('single', 'graphile'),
      atLeast(1.5),
      '×',
    ),
    aim('one event a request, of the bare relay', ofFloor('single', 'single'), atLeast(25), '%'),
    aim("batches, of the bare relay's batches", ofFloor('batches', 'batches'), atLeast(50), '%'),
    aim("Kafka, of the bare relay's batches", ofFloor('kafka', 'batches'), atLeast(50), '%'),
    ...perPeer((peer, title) =>
      aim(`p99 at half of the top rate, against ${title}`, p99('hookyard') / p99(peer), atMost(1), '×'),
    ),
    aim(
      'the same p99, above the best other durable one',
      p99('hookyard') - extreme(Math.min, rivals),
      atMost(50),
      ' ms',
    ),
    aim(
      `healthy p99 with ${sized(own('hanging')?.waiting)}deliveries waiting for 20 that hang`,
      change('hanging', 'p99Ms'),
      atMost(2),
      '×',
    ),
    aim(
      'one endpoint of 200 ms, of what its concurrency allows',
      (100 * rate('slow')) / SLOW_CEILING,
      atLeast(90),
      '%',
    ),
    aim(
      `the process's peak memory with a backlog of ${sized(own('backlog')?.waiting)}deliveries`,
      own('backlog')?.peakMb,
      under(400),
      ' MB',
    ),
    aim('healthy throughput with that backlog', 100 * change('backlog', 'perSecond'), atLeast(80), '%'),
    aim(
      `throughput with ${sized(own('tenants')?.webhooks) || 'many '}webhooks, of that with 100`,
      100 * change('tenants', 'perSecond'),
      atLeast(80),
      '%',
    ),
    aim(
      'the log page that slows most when the log grows tenfold',
      extreme(Math.max, own('log')?.pages.map(({ smallMs, largeMs }) => largeMs / smallMs) ?? []),
      atMost(2),
      '×',
    ),
    aim(
      'SQL statements per delivery, at worst of single, spread, batches and Kafka',
      extreme(
        Math.max,
        loaded.map(({ statementsPerDelivery }) => statementsPerDelivery),
      ),
      under(0.2),
      '',
    ),
    aim('idle, of a core in Node', own('idle')?.percentOfCore.node, under(2), '%'),
  ];
}
