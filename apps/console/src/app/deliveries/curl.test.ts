import { execFileSync } from 'node:child_process';
import { curlOf } from './curl.js';

/** Runs the command with a curl that prints its arguments and its input. */
function run(command: string): string[] {
  const script = `curl() { printf '%s\\0' "$@"; cat; }\nmain() {\n${command}\n}\nmain </dev/null`;
  return execFileSync('sh', { input: script, encoding: 'utf8' }).split('\0');
}

const TEXT = `'; echo "$HOME" \`id\` \\n %s\n@file`;

test('each part reaches curl as one unchanged argument', () => {
  expect(run(curlOf({ url: TEXT, headers: { A: TEXT, Empty: '' }, body: TEXT }))).toEqual([
    '--globoff',
    '--url',
    TEXT,
    '-H',
    `A: ${TEXT}`,
    '-H',
    'Empty;',
    '--data-raw',
    TEXT,
    '',
  ]);
});

test('a body too long for an argument is piped', () => {
  const body = TEXT.repeat(10_000);
  expect(run(curlOf({ url: 'u', headers: {}, body }))).toEqual([
    '--globoff',
    '--url',
    'u',
    '--data-binary',
    '@-',
    body,
  ]);
});
