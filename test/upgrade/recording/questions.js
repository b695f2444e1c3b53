import { STORED_ON } from '../observe.js';

const THAT_DAY = `from=${STORED_ON}&to=${STORED_ON}T23:59:59Z`;

/**
 * Reads all that the API shows of the account, and gives the answers by question. A question is a key's name and a
 * path. No list spans work that goes on side by side after the upgrade, since that has no fixed order.
 */
export async function askEverything(ask, { keys, webhooks }) {
  const answers = {};
  const get = async (path, as = 'admin') => (answers[`${as} ${path}`] = await ask({ as, path })).body;
  const list = async (path, as) =>
    (await get(`${path}${path.includes('?') ? '&' : '?'}limit=1000`, as)).items;

  for (const as of Object.keys(keys)) await get('/v1/keys/self', as);
  for (const path of ['/v1/accounts', '/v1/rejections']) await list(path, 'operator');
  for (const path of ['/v1/keys', '/v1/webhooks', '/v1/queues', '/v1/replays']) await list(path);
  await get('/v1/documents/invoices/inv-1001', 'demo');
  await get('/v1/documents/invoices/1001', 'demo');
  await get('/v1/documents/invoices/erased');
  await list('/v1/search?q=12345678901234567890');
  await list(`/v1/log?responseStatus=5xx&${THAT_DAY}`);
  await list(`/v1/deliveries?status=failed&${THAT_DAY}`);

  for (const { id } of Object.values(webhooks)) {
    await get(`/v1/webhooks/${id}/secret`);
    await list(`/v1/webhooks/${id}/history`);
  }
  for (const name of ['erp', 'retrying', 'refused', 'unlogged'])
    await get(`/v1/stats?webhook=${webhooks[name].id}&interval=day&${THAT_DAY}`);
  await list('/v1/mailboxes/invoices/webhooks');

  for (const { id: mailbox } of await list('/v1/mailboxes')) {
    for (const { id } of await list(`/v1/documents?mailbox=${mailbox}`))
      await get(`/v1/documents/${mailbox}/${id}`);
    for (const { id } of await list(`/v1/deliveries?mailbox=${mailbox}`)) await get(`/v1/deliveries/${id}`);
  }
  // A task's events belong to no document, so only the log has their story.
  await list('/v1/log?mailbox=task');

  for (const { id } of await list('/v1/flows')) {
    const flow = `/v1/flows/${id}`;
    for (const path of [flow, `${flow}/versions`, `${flow}/refusals`]) await get(path);
    for (const run of await list(`${flow}/runs`)) await get(`${flow}/runs/${run.id}`);
  }
  for (const { id } of await list('/v1/tables')) {
    await list(`/v1/tables/${id}/rows`);
    for (const path of ['', '/export?format=ndjson', '/export?format=csv'])
      await get(`/v1/tables/${id}${path}`);
  }
  return answers;
}
