// Writes the tables of docs/settings.md from the settings' schema. With --check, it fails if they are stale.
import { readFileSync, writeFileSync } from 'node:fs';
import { settingGroups } from '@hookyard/platform';

const PAGE = new URL('../docs/settings.md', import.meta.url);
const MIB = 2 ** 20;

function defaultOf(name, schema) {
  const value = schema.parse(undefined);
  if (String(value ?? '') === '') return '';
  return `\`${value}\`${name.endsWith('_BYTES') ? ` (${value / MIB} MiB)` : ''}`;
}

function table([heading, settings]) {
  const rows = Object.entries(settings).map(
    ([name, schema]) => `| \`${name}\` | ${defaultOf(name, schema)} | ${schema.description} |\n`,
  );
  return `\n## ${heading}\n\n| setting | default | meaning |\n| --- | --- | --- |\n${rows.join('')}`;
}

const page = readFileSync(PAGE, 'utf8');
const [introduction] = page.split('\n## ');
const fresh = introduction + Object.entries(settingGroups).map(table).join('');
if (!process.argv.includes('--check')) {
  writeFileSync(PAGE, fresh);
} else if (fresh !== page) {
  console.error('docs/settings.md is stale. Run: npm run generate');
  process.exitCode = 1;
}
