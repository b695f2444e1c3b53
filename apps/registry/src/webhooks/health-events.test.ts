import { isAboutListener, renderRequested } from '@hookyard/contracts';
import { healthEvents } from './health-events.js';

const [BEFORE, AT, AFTER] = ['08', '09', '10'].map((hour) => `2026-03-01T${hour}:00:00.000Z`);
const listener = {
  account: 'acme',
  trigger: 'webhook.health',
  mailbox: 'a',
  activeIn: ['b', 'a'],
  createdAt: BEFORE,
};
const webhooks = [
  { ...listener, id: 'plain', trigger: 'event' },
  { ...listener, id: 'listener' },
  { ...listener, id: 'moved', activeIn: ['b'] },
  { ...listener, id: 'paused', activeIn: [] },
  { ...listener, id: 'newer', createdAt: AFTER },
  { ...listener, id: 'operators', account: 'ops' },
  { ...listener, id: 'strangers', account: 'other' },
];
const view = {
  webhook: (wanted) => webhooks.find(({ id }) => id === wanted),
  webhooksOf: (wanted) => webhooks.filter(({ account }) => account === wanted),
};

function toldOf(webhook, operatorAccount = undefined) {
  const health = {
    id: 'id',
    account: 'acme',
    webhook,
    label: 'ERP',
    status: 'failing',
    at: AT,
    detail: 'Down.',
  };
  return healthEvents(health, 0, view, operatorAccount).map(({ value }) => {
    const { head } = renderRequested.decode(value);
    return [
      head.webhook,
      head.event.mailbox,
      isAboutListener({ eventType: head.event.type, event: head.event.id }),
    ];
  });
}

test("each active listener of the account and of the operator's hears once, of what came after it was made", () => {
  const own = [
    ['listener', 'a', false],
    ['moved', 'b', false],
  ];
  expect([toldOf('plain'), toldOf('plain', 'acme'), toldOf('plain', 'ops')]).toEqual([
    own,
    own,
    [...own, ['operators', 'a', false]],
  ]);
});

test('a listener does not hear of itself, and news of it is marked', () => {
  expect(toldOf('listener')).toEqual([['moved', 'b', true]]);
});

test('a detail that may quote an event gives way to its cause', () => {
  const [{ value }] = healthEvents(
    { id: 'id', account: 'acme', webhook: 'plain', at: AT, detail: 'MARK', cause: 'Safe.' },
    0,
    view,
  );
  expect(JSON.parse(renderRequested.decode(value).payload)).toEqual({
    id: 'id',
    account: 'acme',
    webhook: 'plain',
    at: AT,
    detail: 'Safe.',
  });
});
