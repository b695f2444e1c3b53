// Holds each manifest to what its folder imports.
//
// A workspace of the `hookyard` package lists the third-party packages that it needs at run time under
// `externalDependencies`, a field that npm does not read, and the root's `dependencies` are derived from those.
// Neither of npm's own fields will do for a bundled workspace. `npm pack` would bundle its `dependencies`, with this
// machine's binaries. And wherever `npm install` nests one of its `peerDependencies` under `hookyard`, as a global
// install or a conflict of versions makes it do, npm takes that package for a part of the bundle and leaves it empty.
import { existsSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';

const FIELDS = [
  'dependencies',
  'externalDependencies',
  'peerDependencies',
  'peerDependenciesMeta',
  'devDependencies',
];

/** The code that runs from a workspace's build. Vite compiles the packages of the console's pages into them. */
const RUN_TIME_CODE = /^(?!apps\/console\/src\/app\/|.*\.test\.tsx?$)[^/]+\/[^/]+\/(src|bin)\//;

/** The packages that a file uses by other means than an import. */
const USED_BY = {
  'package.json': ['@typescript/native', 'jest', 'turbo'],
  'jest.config.js': ['@swc/core', '@swc/jest', '@types/jest'],
  'tsconfig.base.json': ['@types/node'],
  'apps/console/src/serving/pages.ts': ['swagger-ui-dist'],
  'apps/console/src/app/styles/base.css': ['@fontsource-variable/inter'],
  'test/browser/visitor.ts': ['axe-core'],
  'test/e2e/sdk-openapi.test.ts': ['@seriousme/openapi-schema-validator'],
  'test/e2e/sdk.test.ts': ['openapi-fetch', 'openapi-typescript'],
};

/** Every use of a package, as `{ file, name }`. An entry of `usedBy` counts only while its file exists. */
export function packageUses(root, imports, usedBy = USED_BY) {
  const others = Object.entries(usedBy).filter(([file]) => existsSync(join(root, file)));
  return [...imports, ...others].flatMap(([file, specifiers]) =>
    specifiers
      .filter((specifier) => !specifier.startsWith('.') && !isBuiltin(specifier))
      .map((specifier) => ({ file, name: /^(@[^/]+\/)?[^/]+/.exec(specifier)[0] })),
  );
}

/** Says what is wrong with one manifest. `fieldFor` gives the field in which a package that is used belongs. */
function compare(path, manifest, uses, fieldFor, fields = FIELDS) {
  const faults = [];
  const used = new Map(uses.map(({ name, file }) => [name, file]).reverse());
  for (const [name, file] of used) {
    const field = fieldFor(name);
    if (field && !manifest[field]?.[name])
      faults.push(`${path} must list ${name} in ${field}: ${file} uses it.`);
  }
  for (const field of fields) {
    for (const name of Object.keys(manifest[field] ?? {})) {
      const isTypesOfUsed =
        field === 'devDependencies' && used.has(name.replace(/^@types\//, '')) && !used.has(name);
      if (!isTypesOfUsed && !(used.has(name) && fieldFor(name) === field))
        faults.push(`${path} must not list ${name} in ${field}.`);
    }
  }
  return faults;
}

/** Lists each package that is used and not declared, declared and not used, or declared in the wrong field. */
export function findUntrueDeclarations({ manifest: root, workspaces }, uses) {
  const isWorkspace = (name) => workspaces.some(({ manifest }) => manifest.name === name);
  const workspaceOf = (file) => workspaces.find(({ folder }) => file.startsWith(`${folder}/`));

  const ofWorkspaces = workspaces.flatMap((workspace) => {
    const { folder, manifest, shipped } = workspace;
    const own = uses.filter(({ file, name }) => workspaceOf(file) === workspace && name !== manifest.name);
    const fieldFor = (name) => {
      if (!own.some((use) => use.name === name && RUN_TIME_CODE.test(use.file))) return 'devDependencies';
      if (isWorkspace(name) || !shipped) return 'dependencies';
      if (manifest.private) return 'externalDependencies';
      // The SDK is also a package of its own, so npm must read its needs. Its optional peers stand in
      // `peerDependenciesMeta` alone, where npm does not tie them to the bundle.
      return manifest.peerDependenciesMeta?.[name] ? 'peerDependenciesMeta' : 'dependencies';
    };
    return compare(`${folder}/package.json`, manifest, own, fieldFor);
  });

  // The tests and scripts at the root may also use the workspaces, and whatever the package depends on.
  const ofRoot = compare(
    'package.json',
    root,
    uses.filter(({ file }) => !workspaceOf(file)),
    (name) => !isWorkspace(name) && !root.dependencies?.[name] && 'devDependencies',
    ['devDependencies'],
  );
  return [...ofWorkspaces, ...ofRoot];
}
