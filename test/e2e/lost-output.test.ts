import { existsSync } from 'node:fs';
import { HOOKYARD, Program } from '@hookyard/testing';

const WRONG_SETTING = { HOOKYARD_PORT: 'eighty' };

/** Runs a command whose standard output is redirected, and gives its exit code and standard error. */
async function run(args, redirection, env = {}) {
  const script = `set -o pipefail; "$0" "$@" ${redirection}`;
  const program = new Program(['-c', script, process.execPath, HOOKYARD, ...args], env, 'bash');
  return [await program.exited, program.output];
}

test.each([
  [['doctor'], WRONG_SETTING, [1, 'Found 1 problem.\n']],
  [['topics'], {}, [0, '']],
  [['--help'], {}, [0, '']],
])('hookyard %j says nothing of a reader that has left', async (args, env, expected) => {
  expect(await run(args, '| true', env)).toEqual(expected);
});

// Every write to this device fails as it would on a full disk. Only Linux has it.
(existsSync('/dev/full') ? test : test.skip).each(['topics', '--help'])(
  'hookyard %s fails, with no stack trace, if its result goes to a full disk',
  async (arg) => {
    expect(await run([arg], '> /dev/full')).toEqual([
      1,
      'Some output is lost: the disk that it goes to is full.\n',
    ]);
  },
);
