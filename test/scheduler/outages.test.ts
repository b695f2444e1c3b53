import { migrations } from '../../apps/delivery/src/migrations.js';
import { useDatabase } from '../support/database.js';
import { OutageRig } from './outage-rig.js';

const at = useDatabase('delivery', migrations);
const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
const [FAILING, DISABLED, RECOVERED] = ['is failing', 'was disabled', 'has recovered'].map(
  (news) => `Hookyard: 1 webhook ${news}`,
);
const names = (prefix, count) => Array.from({ length: count }, (_, n) => `${prefix}${n}`);
const subjectsOf = ({ mails }) => mails.map(({ subject }) => subject);
const timesOf = ({ requests }, wanted) =>
  requests.filter(({ name }) => name === wanted).map((request) => request.at);

/** A rig whose endpoint answers 503 until `status` is changed. */
function deadRig(settings = {}) {
  const rig = new OutageRig(at.database, settings, () => rig.status);
  rig.status = 503;
  return rig;
}

/** Hands in a backlog of 1,000 events, and then five each half hour for as long as the webhook takes events. */
async function threeDays(rig) {
  const sent = names('backlog', 1000);
  rig.send(sent);
  for (let step = 0; step < 144; step++) {
    const more = rig.webhook.disabled ? [] : names(`${step}.`, 5);
    sent.push(...more);
    rig.send(more);
    await rig.pass(30 * MINUTE);
  }
  return sent.sort();
}

test('three days of outage lose nothing, cost under 1,000 requests, and all arrives within minutes of its end', async () => {
  const rig = deadRig();
  const sent = await threeDays(rig);
  expect([sent.length, rig.requests.length, rig.ended.failed, subjectsOf(rig)]).toEqual([
    1720,
    972,
    [],
    [FAILING],
  ]);
  rig.status = 200;
  await rig.pass(5 * MINUTE + 10 * SECOND);
  expect([rig.ended.succeeded.sort(), subjectsOf(rig)]).toEqual([sent, [FAILING, RECOVERED]]);
  await rig.pass(10 * DAY);
  expect(rig.webhook.disabled).toBe(false);
});

test('one that is disabled after the first of those days sends three notices, and gets what waited once it is enabled', async () => {
  const rig = deadRig({ disableAfterSeconds: DAY / SECOND });
  const start = rig.clock.now();
  const sent = await threeDays(rig);
  expect([rig.mails[1].at - start, rig.webhook.disabledReason]).toEqual([DAY, 'failing']);
  expect([
    rig.mails[1].text.includes('answered 503 Service Unavailable.'),
    rig.requests.at(-1).at <= start + DAY,
  ]).toEqual([true, true]);
  rig.status = 200;
  rig.command({ type: 'change', fields: { disabled: false } });
  await rig.pass(10 * SECOND);
  expect([rig.ended.succeeded.sort(), subjectsOf(rig)]).toEqual([sent, [FAILING, DISABLED, RECOVERED]]);
});

test('a webhook is disabled after five days though nothing is due, and enabling it starts the count afresh', async () => {
  const rig = deadRig({ retry: { delays: [1, 1] } });
  rig.send(['first']);
  await rig.pass(5 * DAY - SECOND);
  expect([rig.requests.length, rig.webhook.disabled]).toEqual([3, false]);
  await rig.pass(SECOND + MINUTE);
  expect(rig.webhook.disabled).toBe(true);
  rig.command({ type: 'change', fields: { disabled: false } });
  await rig.pass(6 * DAY);
  rig.send(['second']);
  await rig.pass(5 * DAY - SECOND);
  expect(subjectsOf(rig)).toEqual([FAILING, DISABLED, FAILING]);
  await rig.pass(SECOND + MINUTE);
  expect(subjectsOf(rig)).toEqual([FAILING, DISABLED, FAILING, DISABLED]);
});

test('a quiet ordered webhook is probed between its retries, which uses up none, and goes on in order', async () => {
  const rig = deadRig({ ordered: true, retry: { delays: [5, 86_400], recover: false } });
  rig.send(names('d', 3));
  await rig.pass(3 * HOUR);
  rig.status = 200;
  await rig.pass(5 * MINUTE + SECOND);
  expect(rig.ended).toEqual({ succeeded: names('d', 3), failed: [] });
});

test('a delivery that is always refused, among successes, keeps its schedule but for one hurried try', async () => {
  const rig = new OutageRig(at.database, {}, (name) => (name === 'bad' ? 500 : 200));
  rig.send(['bad']);
  for (let minute = 0; minute < 180; minute++) {
    await rig.pass(20 * SECOND);
    rig.send([`good${minute}`]);
    await rig.pass(40 * SECOND);
  }
  const times = timesOf(rig, 'bad');
  const gaps = times.slice(1).map((time, n) => time - times[n]);
  const [first, hurried, rest, third, fourth] = gaps;
  const late = [
    first / (5 * SECOND),
    (hurried + rest) / (5 * MINUTE),
    third / (30 * MINUTE),
    fourth / (2 * HOUR),
  ];
  expect([gaps.length, late.filter((share) => share < 1 || share > 1.11), rig.mails]).toEqual([5, [], []]);
});

test('an endpoint that refuses half of its events is not taken for down, and short delays are kept', async () => {
  const rig = new OutageRig(at.database, { retry: { delays: [2, 2], recover: false } }, (name) =>
    name.slice(1) % 2 ? 500 : 200,
  );
  rig.send(names('d', 400));
  await rig.pass(6 * SECOND);
  expect([rig.ended.succeeded.length, rig.ended.failed.length, rig.requests.length]).toEqual([200, 200, 800]);
});

test('a good event gets through in a second after a burst of bad ones, and so do short retries of a few', async () => {
  const rig = new OutageRig(at.database, { retry: { delays: [1, 2, 3] } }, (name) =>
    name === 'good' ? 200 : 500,
  );
  rig.send(names('few', 20));
  await rig.pass(7 * SECOND);
  expect([rig.ended.failed.length, rig.requests.length]).toEqual([20, 80]);
  rig.send(names('many', 300));
  await rig.pass(500);
  rig.send(['good']);
  await rig.pass(1100);
  expect(rig.ended.succeeded).toEqual(['good']);
});

test("an endpoint that fails each delivery's first attempt gets a burst within a minute", async () => {
  const tried = new Set();
  const rig = new OutageRig(at.database, { retry: { delays: [1] } }, (name) =>
    tried.size < tried.add(name).size ? 503 : 200,
  );
  rig.send(names('d', 200));
  await rig.pass(MINUTE);
  expect([rig.ended.succeeded.length, rig.ended.failed, rig.requests.length]).toEqual([200, [], 400]);
});

test('an endpoint that flaps all day is told of a few times, and as recovered once it is steady', async () => {
  const rig = deadRig({ retry: { policy: 'parseur', delays: [] } });
  for (let flap = 0; flap < 144; flap++)
    for (const status of [503, 200]) {
      rig.status = status;
      rig.send(names(`${flap}.${status}.`, 3));
      await rig.pass(5 * MINUTE);
    }
  await rig.pass(HOUR);
  expect(subjectsOf(rig)).toEqual(Array(7).fill([FAILING, RECOVERED]).flat());
});

test('an event that a living endpoint refuses is not probed with', async () => {
  const rig = new OutageRig(at.database, {}, () => 422);
  rig.send(['bad']);
  await rig.pass(4 * DAY);
  expect([rig.requests.length, rig.ended.failed]).toEqual([10, ['bad']]);
});

test('failing heads of many ordered lines do not block a line that works', async () => {
  const rig = new OutageRig(at.database, { ordered: true }, (name) => (name === 'good' ? 200 : 500));
  rig.send(names('bad', 40), (name) => name);
  await rig.pass(MINUTE);
  rig.send(['good'], (name) => name);
  await rig.pass(10 * SECOND);
  expect(rig.ended.succeeded).toEqual(['good']);
});
