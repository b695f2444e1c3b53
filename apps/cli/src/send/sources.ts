import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { glob, isDynamicPattern } from 'tinyglobby';
import { EXIT, Failure } from '../terminal/failure.js';

export interface Source {
  name: string;
  bytes: Buffer;
}

/** Compares numbers in file names by value, so that 9.json comes before 10.json. */
const compareNaturally = new Intl.Collator('en', { numeric: true }).compare;

async function filesOf(pattern: string): Promise<string[]> {
  // An existing file wins over a glob, because a file's name may contain glob characters such as brackets.
  const found = statSync(pattern, { throwIfNoEntry: false });
  if (found?.isDirectory())
    throw new Failure(`${pattern} is a folder. Name its files, as in '${join(pattern, '*.json')}'.`);
  if (found || pattern === '-') return [pattern];
  if (!isDynamicPattern(pattern)) throw new Failure(`There is no file ${pattern}.`);
  const files = await glob(pattern, { expandDirectories: false });
  if (files.length === 0) throw new Failure(`No file matches ${pattern}.`);
  return files.sort(compareNaturally);
}

/** Reads the files in the order given. A file that several patterns match is read once. */
export async function readSources(patterns: string[]): Promise<Source[]> {
  if (patterns.length === 0 && process.stdin.isTTY)
    throw new Failure('Name files of events, or pipe events in. See "hookyard send --help".', EXIT.usage);
  const files = patterns.length > 0 ? (await Promise.all(patterns.map(filesOf))).flat() : ['-'];
  const sources: Source[] = [];
  for (const name of new Map(files.map((file) => [resolve(file), file])).values())
    sources.push(
      name === '-'
        ? { name: 'standard input', bytes: await buffer(process.stdin) }
        : { name, bytes: await readFile(name) },
    );
  return sources;
}
