import { eventually, Receiver } from '@hookyard/testing';
import { PLAIN_WEBHOOKS, type Stage } from './stage.js';

export function catalogueTests(stage: Stage): void {
  test('a type from traffic is added, edited, checked against new events, ticked in a webhook and exported', async () => {
    const { api } = stage.tenant;
    const type = 'orders/create';
    const send = async (id: string, data: object) => {
      await api.post('/v1/events', { type, id, data });
      await eventually(() => api.get(`/v1/events/default/${id}`));
    };
    await send('fits', { total: 7 });
    const user = await stage.visit('/catalogue');
    await user.press('Add…', user.row(type));
    expect(JSON.parse(await user.payload('Proposed schema'))).toMatchObject({ required: ['total'] });
    await user.press('Add to the catalogue');
    await user.sees('They all fit');

    await user.follow('Edit');
    await user.field('Example 1').fill('{"total": "many"}');
    await user.press('Save');
    expect(await user.faultOf('Example 1')).toMatch(/^At \/total: /);
    await user.field('Example 1').fill('{"total": 9007199254740995}');
    await send('departs', { total: 'none' });
    await user.press('Save');
    await user.sees('1 of 2 recent events does not fit.');
    await user.follow('Open the event', user.row('/total'));
    await user.sees('departs');

    await user.follow('Catalogue');
    await user.sees('Departures in 1 of 2', user.row(type));
    const exported = await user.download(() => user.press('Download as OpenAPI'));
    expect([Object.keys(JSON.parse(exported).webhooks), exported.includes('9007199254740995')]).toEqual([
      [type],
      true,
    ]);
    await user.follow('New event type');
    await user.field('Name').fill(type);
    await user.press('Create event type');
    expect(await user.faultOf('Name')).toBe('The catalogue has a type of this name already.');

    const endpoint = await Receiver.start();
    await user.open(`${PLAIN_WEBHOOKS}/new`);
    await user.field('Patterns').fill('orders/craete');
    await user.field('URL').fill(endpoint.url);
    expect(await user.faultOf('Patterns')).toContain(type);
    await user.press('Remove orders/craete');
    await user.page.getByRole('checkbox', { name: type }).check();
    await user.field('Preview with').selectOption({ label: `Example of ${type}` });
    await user.press('Create and send a test');
    await user.sees('Succeeded', user.dialog);
    expect(endpoint.bodies).toEqual(['{"total":9007199254740995}']);
    expect(await api.all('/v1/webhooks')).toMatchObject([{ eventTypes: [type] }]);
  });

  test("the operator makes a type and a publish key for all accounts, and an account's admin can change neither", async () => {
    const { tenant, installation } = stage;
    const operator = await stage.visit('/settings', installation.operator.key);
    await operator.press('New key for all accounts');
    await operator.field('Name').fill('Product');
    await operator.press('Create key');
    await operator.sees('Copy the key now');
    const key = await operator.dialog.locator('code').innerText();
    await tenant.api.withKey(key).post('/v1/events', { account: tenant.id, type: 'ping', data: {} });
    await operator.open('/catalogue/new');
    await operator.field('Name').fill('ping');
    await operator.press('Create event type');
    await operator.sees('Shared');

    const admin = await stage.visit('/catalogue/types/ping');
    await admin.sees(/only the operator can change it/);
    expect(await admin.page.getByRole('link', { name: 'Edit' }).count()).toBe(0);
    await admin.open('/settings/keys');
    expect(await admin.page.getByText(/all accounts|Product/).count()).toBe(0);

    await operator.choose('More actions', 'Delete…');
    await operator.press('Delete event type');
    await operator.sees('No event types yet');
  });
}
