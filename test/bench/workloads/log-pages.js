import { ok } from 'node:assert';
import { Receiver } from '@hookyard/testing';
import { medianMs } from '../load/median-ms.js';
import { copyIntoLog } from './log-copies.js';
import { DAY_MS, STATS_DAYS, timeStats } from './log-stats.js';

const CALLS = 21;
/** A rare filter finds 20 rows in the smaller log, and a page has to be as full there as in the larger. */
const LIMIT = 20;
/** The deep page starts after this many pages of 1,000 rows. */
const DEPTH = 20;
/** The copies cover the stats' 30 days but for an hour, so that none expires or leaves the range during the run. */
const SPAN_MS = STATS_DAYS * DAY_MS - 3_600_000;

const filtersFor = (webhook) => ({
  documents: ['', 'mailbox=quiet', 'status=export_failed', 'sent=false'],
  deliveries: ['', `webhook=${webhook}`, 'mailbox=quiet', 'status=failed', 'document=doc-9', 'event=doc-9'],
  log: ['', 'mailbox=quiet', 'kind=failed', 'responseStatus=5xx', 'responseStatus=204', 'document=doc-9'],
});

function pageMs(api, path) {
  return medianMs(
    CALLS,
    () => api.get(`${path}&limit=${LIMIT}`),
    ({ items }) => ok(items.length > 0, `${path} found nothing.`),
  );
}

async function deepCursor(api, path) {
  let cursor = '';
  for (let page = 0; page < DEPTH; page++) {
    const { next } = await api.get(`${path}&limit=1000&cursor=${cursor}`);
    if (!next) break;
    cursor = next;
  }
  return cursor;
}

/** The first page under each filter, and a deep page of each list. */
async function timePages(api, webhook) {
  const times = {};
  for (const [list, filters] of Object.entries(filtersFor(webhook))) {
    times[`${list}, deep`] = await pageMs(api, `/v1/${list}?cursor=${await deepCursor(api, `/v1/${list}?`)}`);
    for (const filter of filters)
      times[filter ? `${list}?${filter.replace(webhook, '…')}` : list] = await pageMs(
        api,
        `/v1/${list}?${filter}`,
      );
  }
  return times;
}

async function deliverOne(tenant) {
  const receiver = await Receiver.start();
  try {
    const { id } = await tenant.webhook(receiver.url);
    await tenant.send('real', '{}', { id: 'real' });
    await tenant.deliveries('succeeded', 1);
    await tenant.document('real');
    return id;
  } finally {
    await receiver.close();
  }
}

const sideBySide = (key, small, large) =>
  Object.keys(small).map((name) => ({ [key]: name, smallMs: small[name], largeMs: large[name] }));

/** Times the same pages and stats in a log of 100,000 deliveries and in one of 1,000,000. Both cover 30 days. */
export async function measureLogPages(rig, hookyard) {
  const tenant = await hookyard.tenant();
  const webhook = await deliverOne(tenant);
  const epoch = new Date(Date.now() - SPAN_MS);
  const grow = async (from, to) => {
    await copyIntoLog(hookyard.servers.databaseUrl, { from, to, epoch, spanMs: SPAN_MS });
    const time = async () => ({
      pages: await timePages(tenant.api, webhook),
      // The delivery that was copied counts too.
      stats: await timeStats(tenant.api, to + 1),
    });
    // Unless the code is warm, the smaller log would be the slower, and flatter the larger.
    await time();
    await rig.quiet();
    return time();
  };
  const sizes = [rig.scaled(100_000), rig.scaled(1_000_000)];
  const small = await grow(1, sizes[0]);
  const large = await grow(sizes[0] + 1, sizes[1]);
  return {
    sizes,
    pages: sideBySide('page', small.pages, large.pages),
    stats: sideBySide('interval', small.stats, large.stats),
  };
}
