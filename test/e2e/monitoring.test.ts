import { existsSync, readFileSync } from 'node:fs';
import { consumerGroups } from '@hookyard/contracts';
import { eventually, freePort, Receiver, Relay, startOwnServers, TestFlow } from '@hookyard/testing';
import { ConfigResourceTypes } from 'kafkajs';
import pg from 'pg';
import { parse } from 'yaml';
import { runDoctor } from '../support/command.js';
import { useInstallation } from '../support/installation.js';
import { kafkaOf } from '../support/kafka.js';
import { query } from '../support/postgres.js';
import { APPEND } from '../support/tables.js';

const TOKEN = 'the-token-of-prometheus';
let program, relay, servers;
// One test freezes Kafka, so these servers are not shared.
const at = useInstallation(
  { HOOKYARD_METRICS_TOKEN: TOKEN },
  async (installation) => {
    const url = new URL(installation.env.DATABASE_URL);
    relay = await Relay.start(url.port);
    url.port = relay.port;
    program = await installation.serve([], { DATABASE_URL: url.href });
  },
  async () => (servers = await startOwnServers()),
);

const ask = (key) =>
  fetch(`${at.installation.urlOf('all')}/metrics`, {
    headers: key ? { authorization: `Bearer ${key}` } : {},
  });

/** Each sample's value, by its name and labels. Like Prometheus, it waits 10 s at most. */
async function scrape() {
  const response = await fetch(`${at.installation.urlOf('all')}/metrics`, {
    headers: { authorization: `Bearer ${TOKEN}` },
    signal: AbortSignal.timeout(10_000),
  });
  expect(response.status).toBe(200);
  const samples = (await response.text()).matchAll(/^([^#\n].*) (\S+)$/gm);
  return Object.fromEntries(Array.from(samples, ([, series, value]) => [series, Number(value)]));
}

const own = (samples) =>
  Object.keys(samples)
    .filter((series) => series.startsWith('hookyard_'))
    .sort();
const namesOf = (samples) => new Set(Object.keys(samples).map((series) => series.replace(/\{.*/, '')));
const record = (document, more = {}) =>
  JSON.stringify({ account: at.tenant.id, mailbox: 'invoices', document, data: {}, ...more });
const produce = (values, ...options) =>
  at.installation.kcat.produce('document.processed', values, ...options);

describe('metrics', () => {
  test('they open to the operator and to a token that opens nothing else', async () => {
    const { installation, tenant } = at;
    const statuses = [undefined, 'wrong', tenant.api.key, installation.operator.key, TOKEN].map(
      async (key) => (await ask(key)).status,
    );
    expect(await Promise.all(statuses)).toEqual([401, 401, 403, 200, 200]);
    expect((await ask(TOKEN)).headers.get('content-type')).toBe('text/plain; version=0.0.4; charset=utf-8');
    expect((await tenant.api.withKey(TOKEN).call('GET', '/v1/accounts')).status).toBe(401);
  });

  test('they count what happened, in the series that a new process starts with', async () => {
    const { tenant } = at;
    const before = await eventually(async () => {
      const samples = await scrape();
      expect(namesOf(samples)).toContain('hookyard_consumer_lag_records');
      return samples;
    });
    const receiver = await Receiver.start((_, { path }) => (path === '/up' ? 200 : 500));
    await tenant.webhook(`${receiver.url}/up`);
    await tenant.webhook(`${receiver.url}/down`, { retry: { delays: [3600] } });
    await tenant.webhook(`http://127.0.0.1:${await freePort()}/`, { retry: { delays: [] } });
    await tenant.send('one', '{}', { id: 'one' });
    await tenant.send('one', '{}', { id: 'one' });
    await produce([record('two'), 'broken']);
    expect((await tenant.api.call('POST', '/v1/events', {})).status).toBe(422);
    await (await TestFlow.create(tenant.api, [APPEND])).post({ n: 1 });

    await eventually(
      async () => {
        const after = await scrape();
        // The busiest accounts come and go.
        const lasting = (samples) => own(samples).filter((series) => !series.includes('_busy_'));
        expect(lasting(after)).toEqual(lasting(before));
        const risen = lasting(after)
          .filter(
            (series) => !/_(bucket|sum)|_age_|_failing/.test(series) && after[series] !== before[series],
          )
          .filter((series) => !series.includes('_lag_'))
          .map((series) => [series, after[series] - before[series]]);
        expect(Object.fromEntries(risen)).toEqual({
          hookyard_events_accepted_total: 2,
          'hookyard_events_total{outcome="rendered"}': 2,
          'hookyard_events_total{outcome="repeat"}': 1,
          'hookyard_events_total{outcome="rejected"}': 1,
          'hookyard_refusals_total{status="4xx"}': 1,
          'hookyard_attempts_total{outcome="succeeded"}': 2,
          'hookyard_attempts_total{outcome="http_status"}': 2,
          'hookyard_attempts_total{outcome="connection_refused"}': 2,
          hookyard_attempt_duration_seconds_count: 6,
          hookyard_delivery_latency_seconds_count: 6,
          'hookyard_queue_deliveries{state="retrying"}': 2,
          'hookyard_hooks_total{outcome="accepted"}': 1,
          'hookyard_runs_total{status="succeeded"}': 1,
        });
        expect(after['hookyard_queue_age_seconds{state="retrying"}']).toBeGreaterThan(0);
        const lags = Object.entries(consumerGroups)
          .filter(([group]) => group !== 'notifier')
          .flatMap(([group, topics]) =>
            topics.map((topic) => [`hookyard_consumer_lag_records{group="${group}",topic="${topic}"}`, 0]),
          );
        expect(after).toMatchObject({ hookyard_ready: 1, ...Object.fromEntries(lags) });
      },
      20_000,
      1000,
    );
  });

  test('every metric and label that the dashboard, the alerts and the manual name exists, and the manual names all', async () => {
    const samples = await scrape();
    const { panels } = JSON.parse(readFileSync('docker/grafana/dashboard.json', 'utf8'));
    const [{ rules }] = parse(readFileSync('docker/prometheus/alerts.yml', 'utf8')).groups;
    const queries = [...panels.flatMap(({ targets }) => targets), ...rules].map(({ expr }) => expr);
    const selectors = queries.flatMap((expr) => [
      ...expr.matchAll(/\b((?:hookyard|process|nodejs)_\w+)(?:\{(.*?)\})?/g),
    ]);
    expect(selectors.length).toBeGreaterThan(20);
    const missing = selectors.flatMap(([, name, matchers = '']) => {
      const labels = [...matchers.matchAll(/(\w+)[=!~]+"(.*?)"/g)]
        .filter(([, label]) => label !== 'job')
        .flatMap(([, label, values]) => values.split('|').map((value) => `${label}="${value}"`));
      const series = Object.keys(samples).filter((one) => one.replace(/\{.*/, '') === name);
      return ['', ...labels]
        .filter((label) => !series.some((one) => one.includes(label)))
        .map((label) => `${name} ${label}`);
    });
    expect(missing).toEqual([]);
    const documented = readFileSync('docs/monitoring.md', 'utf8').match(/(?<=^\| `)hookyard_\w+/gm);
    const served = own(samples).map((series) => series.replace(/(_bucket|_sum|_count)?(\{.*)?$/, ''));
    expect(new Set(documented)).toEqual(new Set(served));
  });

  const ready = () => eventually(async () => expect((await scrape()).hookyard_ready).toBe(1), 45_000, 1000);

  test('while Postgres is away they are served, and the lag grows', async () => {
    relay.cut();
    try {
      await at.tenant.sendMany(3);
      const samples = await scrape();
      expect(samples).toMatchObject({
        hookyard_ready: 0,
        'hookyard_consumer_lag_records{group="renderer",topic="document.processed"}': 3,
      });
      expect(namesOf(samples)).not.toContain('hookyard_queue_deliveries');
    } finally {
      relay.mend();
    }
    await ready();
  });

  test('a query that hangs costs only its own metrics', async () => {
    const client = new pg.Client(at.installation.env.DATABASE_URL);
    await client.connect();
    try {
      await client.query('begin; lock table delivery.queue');
      const names = namesOf(await scrape());
      expect([names.has('hookyard_queue_deliveries'), names.has('hookyard_attempts_total')]).toEqual([
        false,
        true,
      ]);
    } finally {
      await client.end();
    }
  });

  test('while Kafka is silent they are served', async () => {
    const pid = Number.parseInt(await servers.folder.read('kafka.pid'));
    process.kill(pid, 'SIGSTOP');
    try {
      const samples = await scrape();
      expect(samples).toMatchObject({ hookyard_ready: 0, 'hookyard_queue_deliveries{state="held"}': 0 });
      expect(namesOf(samples)).not.toContain('hookyard_consumer_lag_records');
    } finally {
      process.kill(pid, 'SIGCONT');
    }
    await ready();
  });
});

describe('the doctor', () => {
  test('it finds nothing wrong with a sound installation', async () => {
    const { code, all } = await runDoctor(at.installation.env);
    expect(all.map(([status, check]) => `${status} ${check}`)).toEqual(
      ['settings', 'postgres', 'kafka', 'topics', 'keys', ...Array(5).fill('consumers')].map(
        (check) => `ok ${check}`,
      ),
    );
    expect(code).toBe(0);
  });

  test('it reports every fault at once, and changes nothing', async () => {
    const { installation, tenant } = at;
    await tenant.webhook('https://receiver.test/');
    const admin = kafkaOf(installation).admin();
    await admin.connect();
    const resource = { type: ConfigResourceTypes.TOPIC, name: 'template.needed' };
    const configEntries = [
      { name: 'retention.ms', value: '-1' },
      { name: 'max.message.bytes', value: '30000000' },
    ];
    await admin.alterConfigs({ resources: [{ ...resource, configEntries }] });
    await query(installation, 'insert into audit.rebuilds default values');
    try {
      const env = { ...installation.env, HOOKYARD_ENCRYPTION_KEY: 'not-the-key-of-this-installation' };
      expect(await runDoctor(env)).toMatchObject({
        code: 1,
        faults: [
          ['problem', 'log', expect.stringContaining('`hookyard rebuild audit`')],
          [
            'warning',
            'topics',
            expect.stringMatching(/producers' timestamps.*: template\.needed\. Set message\.timestamp\.type/),
          ],
          ['warning', 'topics', expect.stringContaining(': template.needed. Set compression.type')],
          ['warning', 'topics', expect.stringContaining(': template.needed. Set retention.bytes=-1')],
          ['problem', 'keys', expect.stringContaining('HOOKYARD_ENCRYPTION_KEY is not the key')],
        ],
      });
      await query(installation, 'delete from audit.rebuilds');

      const away = `postgres://hookyard@127.0.0.1:${await freePort()}/hookyard`;
      const { code, faults } = await runDoctor({
        ...installation.env,
        DATABASE_URL: away,
        HOOKYARD_TOPIC_PREFIX: 'other.',
      });
      expect([code, faults]).toEqual([
        1,
        [
          ['problem', 'postgres', expect.stringContaining('Check DATABASE_URL')],
          [
            'problem',
            'topics',
            expect.stringMatching(/missing.*other\.document\.processed.*`hookyard topics`/),
          ],
        ],
      ]);
      expect((await admin.listTopics()).filter((name) => name.startsWith('other.'))).toEqual([]);
    } finally {
      await admin.disconnect();
    }
  });

  test('it names a wrong setting, and makes no data folder', async () => {
    expect((await runDoctor({ HOOKYARD_PORT: 'eighty' })).all).toEqual([
      ['problem', 'settings', 'HOOKYARD_PORT must be a whole number from 0 to 65535.'],
    ]);
    const folder = servers.folder.file('none');
    expect(await runDoctor({ HOOKYARD_DATA_DIR: folder })).toMatchObject({
      code: 1,
      all: [['problem', 'settings', expect.stringContaining(`${folder} holds no such server`)]],
    });
    expect(existsSync(folder)).toBe(false);
  });
});

describe('traces', () => {
  const parent = (digit, flags = '01') => `00-${digit.repeat(32)}-${'f'.repeat(16)}-${flags}`;

  /** Hands in one event each way, and gives the `traceparent` that the endpoint got for each. */
  async function follow(parents) {
    const { tenant } = at;
    const receiver = await Receiver.start();
    await tenant.webhook(`${receiver.url}/?token=a-secret-of-the-endpoint`);
    for (const [document, traceparent] of Object.entries(parents)) {
      if (document === 'kafka') await produce([record(document)], '-H', `traceparent=${traceparent}`);
      else if (document === 'field') await produce([record(document, { traceparent })]);
      else
        await tenant.api.withHeaders(traceparent ? { traceparent } : {}).post('/v1/events', {
          type: 'document.processed',
          mailbox: 'invoices',
          document,
          data: { name: 'a-name-in-the-data' },
        });
    }
    const requests = await receiver.received(Object.keys(parents).length);
    return Object.fromEntries(
      requests.map(({ headers }) => [headers['hookyard-document'], headers.traceparent]),
    );
  }

  test('with no collector, a valid traceparent reaches the endpoint as it came', async () => {
    const parents = { http: parent('1'), kafka: parent('2'), field: parent('3'), none: undefined };
    expect(await follow({ ...parents, invalid: parent('0') })).toStrictEqual({
      ...parents,
      invalid: undefined,
    });
  });

  test("with a collector, each stage is a span under the producer's, and the endpoint continues the last", async () => {
    const collector = await Receiver.start((response) => void response.end('{}'));
    await program.stop();
    program = await at.installation.serve([], { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url });
    const got = await follow({
      http: parent('1'),
      kafka: parent('2'),
      unsampled: parent('3', '00'),
      none: undefined,
    });
    // Stopping sends what is left.
    expect(await program.stop()).toBe(0);

    expect(new Set(collector.requests.map(({ path }) => path))).toEqual(new Set(['/v1/traces']));
    const spans = collector.bodies
      .flatMap((body) => JSON.parse(body).resourceSpans)
      .flatMap(({ scopeSpans }) => scopeSpans)
      .flatMap((scope) => scope.spans);
    const ancestry = (traceparent) => {
      const [, traceId, spanId] = traceparent.split('-');
      const span = spans.find((one) => one.traceId === traceId && one.spanId === spanId);
      if (!span) return [traceparent];
      return [...(span.parentSpanId ? ancestry(`00-${traceId}-${span.parentSpanId}-01`) : []), span.name];
    };
    expect(ancestry(got.http)).toEqual([parent('1'), 'accept', 'render', 'attempt']);
    expect(ancestry(got.kafka)).toEqual([parent('2'), 'render', 'attempt']);
    expect(ancestry(got.none)).toEqual(['accept', 'render', 'attempt']);
    expect(got.unsampled).toMatch(/^00-3{32}-[0-9a-f]{16}-00$/);
    expect(spans).toHaveLength(8);
    expect(collector.bodies.join()).not.toMatch(/a-secret-of-the-endpoint|a-name-in-the-data/);

    // Nothing runs now, which the doctor must notice too.
    await produce([record('waiting')]);
    const { code, faults } = await runDoctor(at.installation.env);
    expect([code, faults.filter(([, check]) => check === 'consumers').length]).toEqual([1, 5]);
    expect(faults).toContainEqual([
      'problem',
      'consumers',
      expect.stringMatching(/^renderer is not running, and is 1 record behind\. Start it/),
    ]);
  });
});
