// Runs before the tests, so that what a new machine lacks is installed once, with a terminal to ask at.
import { ensureTools, SetupError } from '@hookyard/embedded';

try {
  await ensureTools(
    [
      'chromium',
      'curl',
      'git',
      'javac',
      'kcat',
      'nginx',
      'openssl',
      'pgbouncer',
      'php',
      'python3',
      'python3-confluent-kafka',
      'tinyproxy',
    ],
    {
      report: console.log,
      signal: new AbortController().signal,
    },
  );
} catch (error) {
  console.error(error instanceof SetupError ? error.message : error);
  process.exitCode = 1;
}
