import { Receiver, TestFlow } from '@hookyard/testing';
import { type Stage, WEBHOOKS } from './stage.js';

export function secretTests(stage: Stage): void {
  test("a webhook's secrets are each replaced or removed, and none is lost to an empty field", async () => {
    const endpoint = await Receiver.start();
    const { id } = await stage.tenant.webhook(`${endpoint.url}/in?a=old-a&b=old-b`, {
      headers: { 'X-One': 'old-1', 'X-Two': 'old-2', 'X-Three': 'old-3' },
    });
    const user = await stage.visit(`${WEBHOOKS}/${id}/edit`);
    await user.press('Replace: Header X-One');
    await user.press('Save');
    expect(await user.faultOf('Header X-One')).toBe('Type the new secret, or keep the stored one.');
    await user.field('Header X-One').fill('new-1');
    await user.press('Replace: Header X-Two');
    await user.field('Header X-Two').fill('second thoughts');
    await user.press('Keep stored: Header X-Two');
    await user.press('Remove the header X-Three');
    await user.press('Replace: b in the URL');
    await user.page.keyboard.type('new&b');
    await user.press('Save and send a test');
    await user.sees('Succeeded', user.dialog);
    const [{ path, headers }] = endpoint.requests;
    expect([path, headers['x-one'], headers['x-two'], headers['x-three']]).toEqual([
      '/in?a=old-a&b=new%26b',
      'new-1',
      'old-2',
      undefined,
    ]);

    await user.press('Close');
    await user.press('Replace the whole URL');
    await user.page.keyboard.type(`${endpoint.url}/plain`);
    await user.press('Save');
    await user.sees('Recent deliveries');
    expect(await stage.tenant.api.get(`/v1/webhooks/${id}`)).toMatchObject({ url: `${endpoint.url}/plain` });
  });

  test("a task's token and a flow's secret are replaced from an empty field", async () => {
    const { api } = stage.tenant;
    const { id } = await stage.tenant.webhook('http://127.0.0.1:9/', { trigger: 'task', token: 'old' });
    const flow = await TestFlow.create(api, undefined, { verify: { scheme: 'basic', secret: 'me:old' } });
    const user = await stage.visit(`${WEBHOOKS}/${id}/edit`);
    expect(await user.field('Token').isEditable()).toBe(false);
    await user.press('Replace: Token');
    await user.page.keyboard.insertText('new');
    await user.press('Save');
    await user.sees('Recent deliveries');
    expect(await api.post(`/v1/webhooks/${id}/differences`, { token: 'new' })).toEqual({ fields: [] });

    await user.open(`/flows/${flow.id}/settings`);
    await user.press('Replace: User and password');
    await user.page.keyboard.insertText('me:new');
    await user.press('Save');
    await user.sees('Saved.');
    expect((await flow.post('{}', { authorization: `Basic ${btoa('me:new')}` })).status).toBe(202);
    expect(await user.field('User and password').isEditable()).toBe(false);
  });

  test('a new receiver gets a stored secret only if an admin says so, for that very URL', async () => {
    const { api } = stage.tenant;
    const [old, moved] = [await Receiver.start(), await Receiver.start()];
    const { id } = await stage.tenant.webhook(old.url, { headers: { 'X-Key': 'SECRET' } });
    const { key } = await api.post<{ key: string }>('/v1/keys', { name: 'Customer', role: 'webhooks' });
    const customer = await stage.visit(`${WEBHOOKS}/${id}/edit`, key);
    await customer.field('URL').fill(moved.url);
    await customer.press('Save and send a test');
    expect(await customer.faultOf('Header X-Key')).toMatch(/type the header X-Key again/);
    await customer.sees(/Only an admin can keep them/);
    const consent = (user) => user.field('Send the stored secrets to the new receiver');
    expect([await consent(customer).count(), moved.requests.length]).toEqual([0, 0]);

    const admin = await stage.visit(`${WEBHOOKS}/${id}/edit`);
    await admin.field('URL').fill('http://127.0.0.1:9/');
    await consent(admin).check();
    await admin.field('URL').fill(moved.url);
    expect(await consent(admin).isChecked()).toBe(false);
    await consent(admin).check();
    await admin.press('Save and send a test');
    await admin.sees('Succeeded', admin.dialog);
    expect(moved.requests.map(({ headers }) => headers['x-key'])).toEqual(['SECRET']);
  });
}
