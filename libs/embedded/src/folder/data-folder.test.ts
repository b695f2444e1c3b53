import { cp, mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SetupError } from '../setup-error.js';
import { DataFolder } from './data-folder.js';

let parent: string;
let dir: string;

beforeEach(async () => {
  parent = await mkdtemp(join(tmpdir(), 'hookyard-folder-'));
  dir = join(parent, 'data');
});

afterEach(() => rm(parent, { recursive: true }));

const modeOf = async (path: string): Promise<number> => (await stat(path)).mode & 0o777;

async function leaveClaimOfReusedPid(): Promise<void> {
  const folder = await DataFolder.open(dir);
  const [name = ''] = await readdir(folder.file('lock'));
  const claim = join(dir, 'lock', name);
  const record = await readFile(claim, 'utf8');
  await folder.close();
  await writeFile(claim, record.replace(' ', ' an-earlier-start-'));
}

test('tightens an existing folder and writes private files', async () => {
  await mkdir(dir, { mode: 0o755 });
  const folder = await DataFolder.open(dir);
  await folder.write('a.key', 'secret');

  expect([await modeOf(dir), await modeOf(folder.file('a.key'))]).toEqual([0o700, 0o600]);
  expect([await folder.read('a.key'), await folder.read('b.key')]).toEqual(['secret', undefined]);
  await folder.close();
});

test('generates a kept value once', async () => {
  const first = await DataFolder.open(dir);
  const values = await Promise.all([first.kept('a.key', () => 'one'), first.kept('a.key', () => 'two')]);
  await first.close();
  const second = await DataFolder.open(dir);

  expect([...values, await second.kept('a.key', () => 'three')]).toEqual(['one', 'one', 'one']);
  await second.close();
});

test('refuses every other opener while it is held', async () => {
  const folder = await DataFolder.open(dir);
  const refusal = `Another Hookyard (pid ${process.pid}) is using ${dir}.`;

  await expect(DataFolder.open(dir)).rejects.toThrow(refusal);
  await expect(DataFolder.open(dir)).rejects.toThrow(refusal);
  await folder.close();
});

test('gives a stale lock whose pid was reused to exactly one of many openers', async () => {
  await leaveClaimOfReusedPid();

  const results = await Promise.allSettled(Array.from({ length: 12 }, () => DataFolder.open(dir)));

  const opened = results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  expect(opened).toHaveLength(1);
  await opened[0]?.close();
});

test('opens a copy of a folder that is in use', async () => {
  const original = await DataFolder.open(dir);
  await cp(dir, join(parent, 'copy'), { recursive: true });

  const copy = await DataFolder.open(join(parent, 'copy'));

  expect(await copy.read('format')).toBe('1');
  await Promise.all([original.close(), copy.close()]);
});

test('refuses a newer format and lets go of the lock', async () => {
  await mkdir(dir);
  await writeFile(join(dir, 'format'), '2\n');

  await expect(DataFolder.open(dir)).rejects.toThrow('has data format 2');
  expect(await readdir(join(dir, 'lock'))).toEqual([]);
});

test('explains a path that cannot be a folder', async () => {
  await writeFile(dir, '');

  await expect(DataFolder.open(dir)).rejects.toThrow(SetupError);
});
