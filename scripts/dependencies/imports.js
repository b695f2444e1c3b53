import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import ts from 'typescript';

const CODE = ['*.{js,cjs}', '{apps,libs,scripts,test}/**/*.{ts,tsx,js,cjs}'];
const NOT_WRITTEN_BY_HAND = ['**/node_modules', '**/dist', '**/generated'];

/** Maps each code file of the repository to what it imports. Types, `import()` and `require()` count too. */
export function readImports(root) {
  const files = globSync(CODE, { cwd: root, ignore: NOT_WRITTEN_BY_HAND }).sort();
  return new Map(
    files.map((file) => {
      const { importedFiles } = ts.preProcessFile(readFileSync(join(root, file), 'utf8'), true, true);
      return [file, importedFiles.map(({ fileName }) => fileName)];
    }),
  );
}
