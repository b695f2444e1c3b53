// Runs before the tests, so that what a new machine lacks is installed once, with a terminal to ask at.
import { ensureTools, SetupError } from '@hookyard/embedded';
import { Installation } from '@hookyard/testing';

try {
  await ensureTools(['kcat', 'openssl', 'php', 'python3', 'tinyproxy'], {
    report: console.log,
    signal: new AbortController().signal,
  });
  await (await Installation.create({}, console.log)).destroy();
} catch (error) {
  console.error(error instanceof SetupError ? error.message : error);
  process.exitCode = 1;
}
