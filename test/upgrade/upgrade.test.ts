// Today's build opens what each release stored, and must do with it what that release did when it opened the same
// fixture: the same answers, the same requests to endpoints and the same mail. `recording/` says what a fixture holds.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, HOOKYARD, Program } from '@hookyard/testing';
import { SETUP_MS } from '../support/installation.js';
import { cutTo } from './compare.js';
import { RELEASES, TRANSCRIPT, unpack } from './fixture.js';
import { ask, mailsOf, requestsOf } from './observe.js';
import { Outside } from './outside.js';

describe.each(readdirSync(RELEASES))('the data of release %s', (release) => {
  const fixture = join(RELEASES, release);
  const { settings, keys, endpoints, steps } = JSON.parse(readFileSync(join(fixture, TRANSCRIPT), 'utf8'));
  let outside, dataFolder, program, url;

  beforeAll(async () => {
    outside = await Outside.start();
    dataFolder = await unpack(fixture);
    program = new Program([HOOKYARD, 'serve'], {
      ...settings,
      ...outside.env,
      HOOKYARD_DATA_DIR: dataFolder,
    });
    url = await program.ready();
  }, SETUP_MS);

  afterAll(async () => {
    await program?.stop();
    await outside.close();
    if (dataFolder) rmSync(dataFolder, { recursive: true });
  }, SETUP_MS);

  async function expectAnswer(call, recorded) {
    const answer = cutTo(await ask(url, keys, call), recorded);
    expect({ call, answer }).toEqual({ call, answer: recorded });
  }

  /** A question is a key's name and a path. The log follows a moment behind, so each is asked until it is right. */
  async function expectAnswers(answers) {
    for (const [question, recorded] of Object.entries(answers)) {
      const [as, path] = question.split(' ');
      await eventually(() => expectAnswer({ as, path }, recorded));
    }
  }

  // The steps build on one another. Each takes away the requests and the mail that it has checked.
  test.each(steps)(
    '$name',
    async ({ calls, requests, mails, answers }) => {
      for (const { answer, ...call } of calls) await expectAnswer(call, answer);
      await eventually(() => {
        const received = requestsOf(outside.receiver.requests, endpoints);
        expect(Object.keys(received)).toEqual(Object.keys(requests));
        expect(cutTo(received, requests)).toEqual(requests);
        expect(mailsOf(outside.mails)).toEqual(mails);
        outside.receiver.requests.length = outside.mails.length = 0;
      }, 40_000);
      await expectAnswers(answers);
    },
    SETUP_MS,
  );

  test('in the end every answer stands, nothing more was sent, and no error was logged', async () => {
    await expectAnswers(Object.assign({}, ...steps.map(({ answers }) => answers)));
    expect(await program.stop()).toBe(0);
    expect([outside.receiver.bodies, outside.mails]).toEqual([[], []]);
    expect(program.output.split('\n').filter((line) => /"level":[56]0/.test(line))).toEqual([]);
  });
});
