import { derive } from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import { idempotencyTable } from '@hookyard/platform';
import { eventStoreTables, relayChanges } from '@hookyard/store';
import { claim, renewClaims } from '../../apps/renderer/src/events/claims.js';
import { migrations } from '../../apps/renderer/src/migrations.js';
import { IdempotentRequest } from '../../libs/platform/src/idempotency/idempotent-request.js';
import { useDatabase } from '../support/database.js';
import { describePlans, times } from '../support/plans.js';

const streams = { name: 'Streams1798600000000', sql: eventStoreTables('renderer') };
const at = useDatabase('renderer', [...migrations, idempotencyTable('renderer'), streams]);
const BATCH = 50;

/** The first rows of `streams` have yet to be published, and those of `idempotency` have expired. */
function fill(count) {
  return at.database.query(
    `with numbers as (select n, md5(n::text)::uuid as key from generate_series(1, $1::int) as n),
     claims as (insert into renderer.claims select key, key, 't', n, 'p', null, key from numbers),
     tasks as (insert into renderer.tasks select key, n from numbers),
     saved as (
       insert into renderer.idempotency select key, 'committed', '', now() - (n <= ${BATCH})::int * interval '2 days' from numbers
     )
     insert into renderer.streams (kind, account, id, version, published) select 'thing', 'acme', n, 1, (n > ${BATCH})::int from numbers`,
    [count],
  );
}

const sources = (type) =>
  times(BATCH, (n) => ({
    place: `${n}`,
    data: Json.fromText('[1]'),
    event: {
      key: derive(type, n),
      account: 'acme',
      mailbox: 'm',
      type,
      id: `${n}`,
      document: null,
      task: `{"id":${n}}`,
    },
  }));

describePlans(at, {
  tables: [
    'renderer.claims',
    'renderer.tasks',
    'renderer.idempotency',
    'renderer.events',
    'renderer.streams',
  ],
  rows: 4000,
  fill,
  most: { rows: 30 * BATCH, pages: 10 * BATCH },
  actions: {
    "claiming events' ids": (database) => claim(database, sources('order.paid')),
    "numbering tasks' rows": (database) => claim(database, sources('task.data')),
    'renewing claims': (database) =>
      renewClaims(
        database,
        sources('order.paid').map(({ event }) => event.key),
      ),
    'saving an idempotent request': (database) =>
      database.transaction((sql) =>
        new IdempotentRequest('renderer', ['key'], Buffer.from('')).once(sql, () => 1),
      ),
    'publishing changed streams': (database) => relayChanges(database, 'renderer', async () => {}),
  },
});
