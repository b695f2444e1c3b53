const FLAT_OUT = { seconds: 8 };
const BRIEF = { seconds: 5 };
const ARRAYS = { via: 'batches', batch: { max: 100 } };
export const HUNDRED_WEBHOOKS = { accounts: 10, webhooksEach: 10 };

/** The other systems that store what they accept. */
export const PEERS = ['outpost', 'svix', 'graphile'];

const topRate = (results, names) => Math.max(...names.map((name) => results.single?.[name]?.perSecond ?? 0));

/** Half of the fastest peer's top rate. With no peer it is half of Hookyard's, so that Hookyard can be tuned alone. */
function halfOfTheFastest(results) {
  const perSecond = Math.round((topRate(results, PEERS) || topRate(results, ['hookyard', 'baseline'])) / 2);
  if (perSecond === 0) throw new Error('It needs the rate of a durable contender in "single".');
  return { seconds: 8, perSecond };
}

/** A workload's title. The latency workload's also says which rate the run gave it. */
export function titleOf(name, results) {
  const { title } = COMPARED[name];
  if (name !== 'latency' || !results.latency) return title;
  const whose = topRate(results, PEERS) > 0 ? title : "at half of Hookyard's top rate";
  return `${whose}: ${halfOfTheFastest(results).perSecond.toLocaleString('en-US')} a second`;
}

/** The workloads that contenders run in turn. One that `needs` a feature is left out for those without it. */
export const COMPARED = {
  single: { title: 'one event a request', load: () => FLAT_OUT },
  latency: { title: "at half of the fastest peer's top rate", load: halfOfTheFastest },
  gentle: { title: 'at 100 a second', load: () => ({ seconds: 8, perSecond: 100 }) },
  spread: { title: 'spread over 100 webhooks', layout: HUNDRED_WEBHOOKS, load: () => FLAT_OUT },
  batches: { title: 'batches of 100', needs: 'batches', layout: { via: 'batches' }, load: () => FLAT_OUT },
  arrays: {
    title: 'batches of 100, sent on as arrays of 100',
    needs: 'arrays',
    layout: ARRAYS,
    load: () => FLAT_OUT,
  },
  kafka: { title: 'a Kafka producer', needs: 'kafka', layout: { via: 'kafka' }, load: () => FLAT_OUT },
  fanout: {
    title: 'one event to 10 webhooks',
    layout: { webhooksEach: 10, fanOut: true },
    load: () => BRIEF,
  },
  large: {
    title: '100 KB bodies',
    layout: { payload: 'large' },
    load: () => ({ ...BRIEF, callers: 16, outstanding: 100 }),
  },
  rows: {
    title: '1,000-row tables, a request a row',
    needs: 'tables',
    layout: { payload: 'rows' },
    load: () => ({ ...BRIEF, callers: 4, outstanding: 4000 }),
  },
  table: {
    title: '1,000-row tables, a request a table',
    needs: 'tables',
    layout: { payload: 'table' },
    load: () => ({ ...BRIEF, callers: 16, outstanding: 100 }),
  },
  'slow-spread': {
    title: '100 endpoints that take 200 ms',
    layout: { ...HUNDRED_WEBHOOKS, delay: 200 },
    load: () => ({ ...BRIEF, outstanding: 2000 }),
  },
  slow: {
    title: 'one endpoint that takes 200 ms',
    needs: 'lanes',
    layout: { delay: 200 },
    load: () => ({ ...FLAT_OUT, outstanding: 200 }),
  },
  'slow-arrays': {
    title: 'that endpoint, with arrays of 100',
    needs: 'arrays',
    layout: { ...ARRAYS, delay: 200 },
    load: () => ({ ...FLAT_OUT, outstanding: 4000 }),
  },
};
