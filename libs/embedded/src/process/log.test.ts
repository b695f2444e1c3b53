import { mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { appendToLog, lastRelevantLines } from './log.js';

const MIB = 1024 * 1024;

test('a log keeps two bounded files', async () => {
  const dir = await mkdtemp(join(tmpdir(), 'hookyard-log-'));
  for (let i = 0; i < 7; i++) appendToLog(join(dir, 'a.log'), Buffer.alloc(MIB));

  const sizes = (await readdir(dir)).map(async (name) => [name, (await stat(join(dir, name))).size]);

  expect(Object.fromEntries(await Promise.all(sizes))).toEqual({ 'a.log': MIB, 'a.log.1': 2 * MIB });
  await rm(dir, { recursive: true });
});

test('a failure is explained by its errors, without the stack', () => {
  const output = ['INFO starting', 'java.io.IOException: disk full', '\tat a.Error.b(B.java:1)', 'INFO bye'];

  expect(lastRelevantLines(output)).toEqual(['java.io.IOException: disk full']);
});
