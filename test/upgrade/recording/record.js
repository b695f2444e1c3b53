// Records a release's fixture for the upgrade test. Run it from the repository's root, after a build:
//
//   node test/upgrade/recording/record.js <a built checkout of the release> <the release's name>
//
// It needs Linux, with faketime. The release first stores an installation. Then it opens the packed fixture, just as
// the test will, and all that it answers and sends becomes the transcript. The test reads nothing in this folder, so the
// scenario can grow with each release while the fixtures of earlier ones stay as they are.
import assert from 'node:assert/strict';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { eventually, temporaryFolder } from '@hookyard/testing';
import { pack, RELEASES, TRANSCRIPT, unpack } from '../fixture.js';
import { ask, mailsOf, requestsOf } from '../observe.js';
import { Outside } from '../outside.js';
import { askEverything } from './questions.js';
import { pastClock, Release, SETTINGS } from './release.js';
import { stepsFor } from './steps.js';
import { store } from './store.js';

/** How long the answers must stay the same before the release counts as done with a step. */
const QUIET_MS = 3000;

const [checkout, name] = process.argv.slice(2);
if (!name) throw new Error('Give the path of a built checkout of the release, and a name for its fixture.');
const fixture = join(RELEASES, name);

async function withRelease(dataFolder, clockFor, work) {
  const outside = await Outside.start();
  const release = new Release(checkout, dataFolder, { ...outside.env, ...clockFor(outside.env) });
  try {
    return await work(release, outside);
  } catch (error) {
    console.error(release.program?.output);
    throw error;
  } finally {
    await release.stop();
    await outside.close();
    await rm(dataFolder, { recursive: true });
  }
}

function assertSent({ requests, mails }, { bodies, mailed = [] }, endpoints) {
  assert.deepEqual(
    mails.map(({ to }) => to),
    mailed,
  );
  assert.deepEqual(Object.keys(requests), Object.keys(bodies).sort());
  for (const [endpoint, texts] of Object.entries(bodies)) {
    const found = requests[endpoint].map(({ body }) => texts.find((text) => body.includes(text)) ?? body);
    assert.deepEqual(endpoints[endpoint].ordered ? found : found.sort(), texts);
  }
}

async function transcribe(release, outside, account) {
  const { keys, webhooks: endpoints } = account;
  await release.serve();
  const askRelease = (call) => ask(release.url, keys, call);
  const sent = () => ({
    requests: requestsOf(outside.receiver.requests, endpoints),
    mails: mailsOf(outside.mails),
  });
  const steps = [];
  let known = {};
  for (const step of stepsFor(account)) {
    console.log(step.name);
    const calls = [];
    for (const call of step.calls) calls.push({ ...call, answer: await askRelease(call) });
    await eventually(() => assertSent(sent(), step, endpoints), 60_000);
    let [earlier, latest] = [undefined, known];
    while (!isDeepStrictEqual(earlier, latest)) {
      await sleep(QUIET_MS);
      [earlier, latest] = [latest, await askEverything(askRelease, account)];
    }
    assertSent(sent(), step, endpoints);
    const changed = Object.entries(latest).filter(
      ([question, answer]) => !isDeepStrictEqual(answer, known[question]),
    );
    steps.push({ name: step.name, calls, ...sent(), answers: Object.fromEntries(changed) });
    known = latest;
    outside.receiver.requests.length = outside.mails.length = 0;
  }
  return { settings: SETTINGS, keys, endpoints, steps };
}

const account = await withRelease(await temporaryFolder(), pastClock, async (release, outside) => {
  console.log('Storing.');
  const stored = await store(release, outside);
  await mkdir(fixture, { recursive: true });
  await pack(release.dataFolder, fixture);
  return stored;
});
const transcript = await withRelease(
  await unpack(fixture),
  () => ({}),
  (release, outside) => transcribe(release, outside, account),
);
// Each call, request and answer has one line, which keeps the file short and lets a diff name what has changed.
const onLines = (value, depth) => {
  if (depth === 0 || typeof value !== 'object' || Object.keys(value).length === 0)
    return JSON.stringify(value);
  const parts = Object.entries(value).map(
    ([key, part]) => (Array.isArray(value) ? '' : `${JSON.stringify(key)}: `) + onLines(part, depth - 1),
  );
  return Array.isArray(value) ? `[\n${parts.join(',\n')}\n]` : `{\n${parts.join(',\n')}\n}`;
};
await writeFile(join(fixture, TRANSCRIPT), `${onLines(JSON.parse(JSON.stringify(transcript)), 4)}\n`);
