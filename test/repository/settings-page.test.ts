import { spawnSync } from 'node:child_process';

test('docs/settings.md says what the schema says', () => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/settings-reference.js', '--check']);
  expect([stderr.toString(), status]).toEqual(['', 0]);
});
