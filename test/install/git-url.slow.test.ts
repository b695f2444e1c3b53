import { join, resolve } from 'node:path';
import { INSTALL_MS, installAndUse, run, useScratch } from './scratch.js';

const scratch = useScratch();

/** A repository of this checkout's files as they are now, committed or not. */
async function gitUrl({ folder }) {
  const repository = join(folder, 'hookyard.git');
  await run(folder, 'git', 'init', '--bare', repository);
  const git = (...args) => run('.', 'git', `--git-dir=${repository}`, `--work-tree=${resolve('.')}`, ...args);
  await git('add', '--all');
  await git(
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '-m',
    'Test',
  );
  return `git+file://${repository}`;
}

test(
  'it installs from a git URL',
  async () => {
    await installAndUse(scratch, await gitUrl(scratch));
  },
  INSTALL_MS,
);
