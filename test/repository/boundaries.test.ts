import { execFileSync } from 'node:child_process';

const COMPOSES = 'Only the command line composes services.';
const BROWSER = 'The browser takes no server code. Use @hookyard/sdk/client.';
const cases = [
  ['apps/audit/src/a.ts', `import '@hookyard/delivery'`, COMPOSES],
  ['apps/audit/src/a.ts', `await import('@hookyard/console')`, COMPOSES],
  ['apps/audit/src/a.ts', `type T = import('@hookyard/flows').T`, COMPOSES],
  ['libs/platform/src/a.ts', `export * from '@hookyard/cli'`, COMPOSES],
  ['apps/cli/src/a.ts', `import '@hookyard/delivery'`, null],
  [
    'apps/audit/src/a.ts',
    `import '../../delivery/src/index.js'`,
    'A relative path may not leave apps/audit.',
  ],
  [
    'libs/store/src/a.ts',
    `export { a } from '../../../apps/audit/src/a.js'`,
    'A relative path may not leave libs/store.',
  ],
  ['apps/audit/src/search/a.ts', `import '../story/tell.js'; export const a = 1`, null],
  ['apps/cli/src/a.ts', `import type { A } from 'kafkajs/types'`, 'Only libs/bus talks to Kafka.'],
  ['libs/bus/src/a.ts', `import 'kafkajs'`, null],
  ['apps/cli/src/a.ts', `import '@hookyard/testing'`, 'libs/testing is not part of the package.'],
  ['libs/sdk/src/a.ts', `import '@hookyard/contracts'`, 'The SDK takes no server code.'],
  ['libs/sdk/src/client/a.ts', `import '@nestjs/common'`, 'The SDK takes no server code.'],
  ['libs/sdk/src/nest/a.ts', `import '@nestjs/common'`, null],
  ['apps/console/src/app/a.tsx', `import '@hookyard/platform'`, BROWSER],
  ['apps/console/src/app/a.tsx', `import 'node:fs'`, BROWSER],
  [
    'apps/console/src/app/a.tsx',
    `import '../serving/pages.js'`,
    'A relative path may not leave apps/console/src/app.',
  ],
  ['apps/console/src/app/a.tsx', `import '@hookyard/sdk/client'; import 'react'`, null],
];

// ESLint loads its configuration as an ES module, which cannot be done inside Jest. These files have no project to give them types.
const LINT = `
  import { ESLint } from 'eslint';
  import tseslint from 'typescript-eslint';
  const eslint = new ESLint({ overrideConfig: tseslint.configs.disableTypeChecked });
  const found = [];
  for (const [filePath, code] of JSON.parse(process.argv[1])) {
    const [{ messages }] = await eslint.lintText(code, { filePath });
    found.push([filePath, code, messages.find(({ ruleId }) => !ruleId || ruleId === 'hookyard/boundaries')?.message]);
  }
  console.log(JSON.stringify(found));`;

test('the lint holds the boundaries', () => {
  const found = execFileSync(process.execPath, ['--input-type=module', '-e', LINT, JSON.stringify(cases)]);
  expect(JSON.parse(found)).toEqual(cases);
});
