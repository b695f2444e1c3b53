import { Json } from '@hookyard/json';
import { atOnce } from '@hookyard/turns';
import { runIdOf } from './run-id.js';

const idOf = (headers, { flow = 'flw_1', scheme = undefined, body = '{}' } = {}) =>
  atOnce(runIdOf(flow, scheme, (name) => headers[name], Json.fromText(body)));

test.each(['webhook-id', 'svix-id', 'x-github-delivery', 'x-shopify-webhook-id'])(
  'a repeat under one %s has the same run, and another id or flow has not',
  (header) => {
    const first = idOf({ [header]: 'a' }, { body: '{"n":1}' });
    expect(idOf({ [header]: 'a' }, { body: '{"n":2}' })).toBe(first);
    expect([idOf({ [header]: 'b' }), idOf({ [header]: 'a' }, { flow: 'flw_2' })]).not.toContain(first);
  },
);

test.each([
  ['stripe', 'id'],
  ['slack', 'event_id'],
])('under the %s scheme, only the signed field %s tells a repeat', (scheme, field) => {
  const of = (id, headers = {}) => idOf(headers, { scheme, body: JSON.stringify({ [field]: id }) });
  expect(of('a', { 'webhook-id': '1' })).toBe(of('a', { 'webhook-id': '2' }));
  expect(of('a', { 'webhook-id': '1' })).not.toBe(of('b', { 'webhook-id': '1' }));
});

test('hooks with no id are never repeats', () => {
  expect(idOf({}, { body: '{"id":"a"}' })).not.toBe(idOf({}, { body: '{"id":"a"}' }));
});

test('an id that is null is no id', () => {
  const of = () => idOf({}, { scheme: 'stripe', body: '{"id":null}' });
  expect(of()).not.toBe(of());
});
