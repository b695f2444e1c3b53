import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryFolder } from '@hookyard/testing';
import { findCircles } from '../../scripts/dependencies/circles.js';
import { findUntrueDeclarations, packageUses } from '../../scripts/dependencies/declarations.js';
import { readImports } from '../../scripts/dependencies/imports.js';
import { deriveRootManifest } from '../../scripts/dependencies/root-manifest.js';
import { readRepository } from '../../scripts/dependencies/workspaces.js';

describe('this repository', () => {
  const repository = readRepository('.');
  const imports = readImports('.');

  test('each manifest lists what its folder uses, and nothing else', () => {
    expect(findUntrueDeclarations(repository, packageUses('.', imports))).toEqual([]);
  });

  test('the root manifest is the one that `npm run generate` derives', () => {
    expect(repository.manifest).toEqual(deriveRootManifest(repository));
  });

  test('the lockfile has the lists of each manifest', () => {
    const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
    const lists = ({ dependencies = {}, devDependencies = {} } = {}) => ({ dependencies, devDependencies });
    for (const { folder, manifest } of [
      { folder: '', manifest: repository.manifest },
      ...repository.workspaces,
    ])
      expect([folder, lists(packages[folder])]).toEqual([folder, lists(manifest)]);
  });

  test('no file imports itself through others', () => {
    expect(findCircles(imports)).toEqual([]);
  });
});

describe('a sample repository', () => {
  const workspace = (name, lists) => ({ name: `@hookyard/${name}`, private: true, ...lists });
  const SOUND = {
    'package.json': {
      workspaces: ['apps/*', 'libs/*'],
      dependencies: { zod: '^4' },
      devDependencies: { ajv: '^8' },
    },
    'test/a.test.ts': `import 'ajv'; import 'zod'; import '@hookyard/testing';`,
    'apps/cli/package.json': workspace('cli', { dependencies: { '@hookyard/json': '*' } }),
    'apps/cli/src/main.ts': `import '@hookyard/json'; import 'node:fs'; // import 'a-comment';`,
    'libs/json/package.json': workspace('json', {
      externalDependencies: { zod: '^4' },
      devDependencies: { 'fast-check': '^4' },
    }),
    'libs/json/src/a.ts': `import 'zod/mini';`,
    'libs/json/src/a.test.ts': `import 'fast-check'; import './a.js';`,
    'libs/testing/package.json': workspace('testing', { dependencies: { pg: '^8' } }),
    'libs/testing/src/a.ts': `import 'pg';`,
  };
  let root;
  beforeEach(async () => {
    root = await temporaryFolder();
  });
  afterEach(() => rmSync(root, { recursive: true }));

  function write(changes) {
    for (const [path, content] of Object.entries({ ...SOUND, ...changes })) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), typeof content === 'string' ? content : JSON.stringify(content));
    }
    return [readRepository(root), readImports(root)];
  }

  const lacks = (name, field, file = 'libs/json/src/b.ts') =>
    `libs/json/package.json must list ${name} in ${field}: ${file} uses it.`;
  const zodIn = (field) => ({
    'libs/json/package.json': workspace('json', {
      [field]: { zod: '^4' },
      devDependencies: { 'fast-check': '^4' },
    }),
  });

  test.each([
    ['nothing is wrong', {}, []],
    [
      'an import',
      { 'libs/json/src/b.ts': `import a from '@a/b/c';` },
      [lacks('@a/b', 'externalDependencies')],
    ],
    ['a lazy import', { 'libs/json/src/b.ts': `await import('a');` }, [lacks('a', 'externalDependencies')]],
    ['a type', { 'libs/json/src/b.ts': `export type { A } from 'a';` }, [lacks('a', 'externalDependencies')]],
    [
      'a workspace',
      { 'libs/json/src/b.ts': `import '@hookyard/cli';` },
      [lacks('@hookyard/cli', 'dependencies')],
    ],
    [
      "a test's import",
      { 'libs/json/src/b.test.ts': `import 'ajv';` },
      [lacks('ajv', 'devDependencies', 'libs/json/src/b.test.ts')],
    ],
    [
      "a test's package at run time",
      { 'libs/json/src/a.ts': `import 'zod'; import 'fast-check';`, 'libs/json/src/a.test.ts': '' },
      [
        lacks('fast-check', 'externalDependencies', 'libs/json/src/a.ts'),
        'libs/json/package.json must not list fast-check in devDependencies.',
      ],
    ],
    [
      'an unused package',
      { 'libs/json/src/a.ts': '' },
      ['libs/json/package.json must not list zod in externalDependencies.'],
    ],
    ...['dependencies', 'peerDependencies'].map((field) => [
      `a third party's package in a bundled workspace's ${field}`,
      zodIn(field),
      [
        lacks('zod', 'externalDependencies', 'libs/json/src/a.ts'),
        `libs/json/package.json must not list zod in ${field}.`,
      ],
    ]),
    [
      'the root',
      { 'test/a.test.ts': `require('a');` },
      [
        'package.json must list a in devDependencies: test/a.test.ts uses it.',
        'package.json must not list ajv in devDependencies.',
      ],
    ],
  ])('declarations: %s', (_, changes, faults) => {
    const [repository, imports] = write(changes);
    expect(findUntrueDeclarations(repository, packageUses(root, imports, {}))).toEqual(faults);
  });

  test('the root manifest takes only what the command line needs', () => {
    const [repository] = write({
      'package.json': { ...SOUND['package.json'], dependencies: { stale: '*' } },
    });
    expect(deriveRootManifest(repository)).toEqual({
      ...SOUND['package.json'],
      bundleDependencies: ['@hookyard/json'],
    });
  });

  test('two ranges of one package are refused', () => {
    const cli = { ...SOUND['apps/cli/package.json'], externalDependencies: { zod: '^3' } };
    const [repository] = write({ 'apps/cli/package.json': cli });
    expect(() => deriveRootManifest(repository)).toThrow(
      'libs/json wants zod ^4, and another workspace wants ^3.',
    );
  });

  test('every circle is found, also one of types, and two paths to one file are none', () => {
    const [, imports] = write({
      'libs/json/src/a.ts': `import './b.js'; import './d.js';`,
      'libs/json/src/b.ts': `import './deep/c.js'; import './d.js';`,
      'libs/json/src/deep/c.tsx': `import type { B } from '../b.js';`,
      'libs/json/src/d.ts': '',
      'scripts/e.js': `import './f.js';`,
      'scripts/f.js': `export * from './e.js';`,
    });
    expect(findCircles(imports).sort()).toEqual([
      ['libs/json/src/b.ts', 'libs/json/src/deep/c.tsx', 'libs/json/src/b.ts'],
      ['scripts/e.js', 'scripts/f.js', 'scripts/e.js'],
    ]);
  });
});
