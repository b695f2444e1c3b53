// Today's build opens what each release stored, and must do with it what that release did when it opened the same
// fixture: the same answers, the same requests to endpoints and the same mail. `recording/` says what a fixture holds.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { inspectFolder } from '@hookyard/embedded';
import { eventually, HOOKYARD, Program } from '@hookyard/testing';
import { SETUP_MS } from '../support/installation.js';
import { AMENDMENTS } from './amendments.js';
import { cutTo } from './compare.js';
import { RELEASES, TRANSCRIPT, unpack } from './fixture.js';
import { ask, mailsOf, requestsOf } from './observe.js';
import { Outside } from './outside.js';
import { newSchema, schemaOf } from './schema.js';

describe.each(readdirSync(RELEASES))('the data of release %s', (release) => {
  const fixture = join(RELEASES, release);
  const transcript = JSON.parse(readFileSync(join(fixture, TRANSCRIPT), 'utf8'));
  AMENDMENTS[release]?.(transcript);
  const { settings, keys, endpoints, steps } = transcript;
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

  const answerTo = async (call, recorded) => cutTo(await ask(url, keys, call), recorded);

  /** A question is a key's name and a path. The log follows a moment behind, so each is asked until it is right. */
  function expectAnswers(answers) {
    const open = { ...answers };
    return eventually(async () => {
      const wrong = {};
      for (const [question, recorded] of Object.entries(open)) {
        const [as, path] = question.split(' ');
        const answer = await answerTo({ as, path }, recorded);
        if (JSON.stringify(answer) === JSON.stringify(recorded)) delete open[question];
        else wrong[question] = answer;
      }
      expect(wrong).toEqual(open);
    }, 40_000);
  }

  /** Takes away the requests and the mail, once they are those of the step. */
  function expectSent({ requests, mails }) {
    return eventually(() => {
      const received = requestsOf(outside.receiver.requests, endpoints);
      expect(Object.keys(received)).toEqual(Object.keys(requests));
      expect(cutTo(received, requests)).toEqual(requests);
      expect(mailsOf(outside.mails)).toEqual(mails);
      outside.receiver.requests.length = outside.mails.length = 0;
    }, 40_000);
  }

  const errors = () => program.output.split('\n').filter((line) => /"level":[56]0/.test(line));

  let failedStep;

  /** The steps build on one another, so after one has failed the others fail at once. */
  function testStep(name, check) {
    test(
      name,
      async () => {
        if (failedStep) throw new Error(`An earlier step failed: ${failedStep}`);
        failedStep = name;
        // An error of the program tells more than the difference that follows from it.
        await check().finally(() => expect(errors().slice(0, 3)).toEqual([]));
        failedStep = undefined;
      },
      SETUP_MS,
    );
  }

  for (const step of steps) {
    testStep(step.name, async () => {
      for (const { answer, ...call } of step.calls)
        expect([call, await answerTo(call, answer)]).toEqual([call, answer]);
      await expectSent(step);
      await expectAnswers(step.answers);
    });
  }

  // An edit of a released migration reaches new databases only, and the steps may never touch what it changed.
  testStep('the upgraded database has the columns and indexes of a new one', async () => {
    const [wanted, { databaseUrl }] = await Promise.all([newSchema(), inspectFolder(dataFolder).addresses()]);
    await eventually(async () => expect(await schemaOf(databaseUrl)).toEqual(wanted));
  });

  testStep('in the end every answer stands, and nothing more was sent', async () => {
    await expectAnswers(Object.assign({}, ...steps.map(({ answers }) => answers)));
    expect(await program.stop()).toBe(0);
    expect([outside.receiver.bodies, outside.mails]).toEqual([[], []]);
  });
});
