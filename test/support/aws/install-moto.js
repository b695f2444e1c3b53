import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, pythonWith, SetupError } from '@hookyard/embedded';

const VERSION = '5.2.7';
const HOME = join(cacheFolder(), `moto-${VERSION}`);

/** The Python that has moto, a server of SQS and S3, and Amazon's own client. */
export const MOTO_PYTHON = join(HOME, 'bin', 'python');

export async function installMoto(report) {
  if (existsSync(MOTO_PYTHON)) return;
  report(`Installing moto ${VERSION} with pip, once, into ${HOME} (about 150 MB).`);
  mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
  const draft = mkdtempSync(`${HOME}-draft-`);
  const run = (program, ...args) => execFileSync(program, args, { stdio: ['ignore', 2, 2] });
  try {
    run(await pythonWith('ensurepip'), '-m', 'venv', draft);
    // moto's "server" extra would bring what all its other services need.
    const packages = [`moto[s3]==${VERSION}`, 'flask', 'flask-cors'];
    run(join(draft, 'bin', 'python'), '-m', 'pip', 'install', '--quiet', ...packages);
    rmSync(HOME, { recursive: true, force: true });
    renameSync(draft, HOME);
  } catch (error) {
    throw new SetupError(`pip could not install moto, which needs Python 3.10 or later: ${error.message}`);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
