import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { eventually, Receiver, TestFlow } from '@hookyard/testing';
import { turnTo } from './chromium.js';
import { PLAIN_WEBHOOKS, type Stage, WEBHOOKS } from './stage.js';

const MARKUP = `"'><img src=x id=injected onerror=alert(1)><script>alert(2)</script>`;

export function userTextTests(stage: Stage): void {
  test('markup in names, payloads and replies runs nowhere', async () => {
    const { tenant } = stage;
    const id = encodeURIComponent(MARKUP);
    const data = JSON.stringify({ [MARKUP]: MARKUP });
    const endpoint = await Receiver.start(
      (response) => void response.writeHead(400, { 'content-type': 'text/html' }).end(MARKUP),
    );
    await tenant.api.patch(`/v1/accounts/${tenant.id}`, { name: MARKUP });
    await tenant.api.patch('/v1/mailboxes/invoices', { name: MARKUP, tableFields: [MARKUP] });
    await tenant.api.post('/v1/keys', { name: MARKUP, role: 'read' });
    const webhook = await tenant.webhook(endpoint.url, { name: MARKUP });
    await tenant.send(MARKUP, data);
    const delivery = await tenant.delivery(webhook, 'failed');
    const flow = await TestFlow.create(tenant.api, [{ type: 'table', table: MARKUP, mode: 'append' }], {
      name: MARKUP,
    });
    await flow.post(data);
    await flow.runs('succeeded');

    const type = MARKUP.replaceAll(' ', '/');
    const schema = { required: [`${MARKUP}!`], title: MARKUP };
    await tenant.api.put(`/v1/event-types/${encodeURIComponent(type)}`, { description: MARKUP, schema });
    await tenant.api.post('/v1/events', { type, id: MARKUP, channels: [MARKUP], data: { [MARKUP]: MARKUP } });
    await eventually(() => tenant.api.get(`/v1/events/default/${id}`));

    const user = await stage.visit('/');
    for (const path of [
      WEBHOOKS,
      `${WEBHOOKS}/${webhook.id}`,
      `${WEBHOOKS}/${webhook.id}/edit`,
      `${PLAIN_WEBHOOKS}/new`,
      '/events',
      `/events/default/${id}`,
      '/catalogue',
      `/catalogue/types/${encodeURIComponent(type)}`,
      '/documents',
      `/documents/invoices/${id}`,
      '/log',
      `/log?q=${id}`,
      '/flows',
      `/flows/${flow.id}`,
      '/tables',
      `/tables/${id}`,
      '/settings',
      '/settings/keys',
      `/deliveries/${delivery.id}`,
    ]) {
      await turnTo(user.page, path);
      await user.page.locator('main').getByText(MARKUP).filter({ visible: true }).first().waitFor();
      expect([path, await user.page.locator('#injected, body script').count()]).toEqual([path, 0]);
    }
    expect(await user.payload('Reply')).toBe(MARKUP);
    expect(JSON.parse(await user.payload('Payload'))).toEqual({ [MARKUP]: MARKUP });
  });

  test('odd ids open their own pages, and data keeps its digits and key order', async () => {
    const mailbox = 'Büro/100% Post';
    const ids = ['Q3/Rechnung Nr. 7ä', 'a%2Fb', 'a/b', '50%?#'];
    await stage.tenant.api.post('/v1/mailboxes', { id: mailbox });
    for (const [index, id] of ids.entries())
      await stage.tenant.send(id, `{"z":9007199254740995,"2":[7.0,1e3,{}],"1":${index}}`, { mailbox });
    for (const id of ids) await stage.tenant.document(id, 'processed', encodeURIComponent(mailbox));
    const user = await stage.visit('/documents');
    for (const [index, id] of ids.entries()) {
      await user.follow('Documents');
      await user.follow(id);
      await user.page.reload();
      await user.press('View as JSON');
      expect(await user.payload('Data')).toBe(
        `{\n  "z": 9007199254740995,\n  "2": [\n    7.0,\n    1e3,\n    {}\n  ],\n  "1": ${index}\n}`,
      );
      await user.press('Close');
    }
    await user.follow('See the webhooks');
    await user.sees('No webhooks yet');
    expect(await user.field('Mailbox').inputValue()).toBe(mailbox);
  });

  test('copy as curl sends the same bytes when a shell runs it', async () => {
    const data = `{"a":"it's $(echo no) \`echo no\` $HOME !! \\\\ \\n","b":7.00,\n"c":"Zoë"}`;
    const endpoint = await Receiver.start();
    const webhook = await stage.tenant.webhook(`${endpoint.url}/it's[1]`);
    await stage.tenant.send('doc', data);
    const { id } = await stage.tenant.delivery(webhook, 'succeeded');
    const user = await stage.visit(`/deliveries/${id}`);
    await user.press('Copy as curl');
    await user.sees('Copied, without a signature.');
    await promisify(execFile)('sh', ['-c', await user.clipboard()], { env: { PATH: process.env.PATH } });
    const [sent, copied] = endpoint.requests.map(({ path, body, headers }) => [
      path,
      body,
      headers['webhook-id'],
      headers['content-type'],
      headers['x-parseur-event'],
    ]);
    expect(copied).toEqual(sent);
    expect(copied[1]).toBe(data);
  });

  test('of a 5 MiB payload only the start is laid out, and the download is whole', async () => {
    const row = '{"sku":"A-0001","price":7.00}';
    const data = `{"Items":[${Array(Math.floor((5 * 1024 ** 2 - 1000) / (row.length + 1)))
      .fill(row)
      .join()}]}`;
    await stage.tenant.send('large', data);
    await stage.tenant.document('large');
    const user = await stage.visit('/documents/invoices/large');
    await user.press('View as JSON');
    await user.sees('5.0 MiB');
    expect(await user.payload('Data')).toHaveLength(20_000);
    await user.press('Show more');
    expect(await user.payload('Data')).toHaveLength(60_000);
    expect((await user.download(() => user.press('Download all'))) === data).toBe(true);
  });
}
