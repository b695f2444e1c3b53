import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';

/** The workspace whose files the package holds directly. The workspaces that it needs are bundled. */
const PROGRAM = '@hookyard/cli';

/** Reads the root's manifest and each workspace's. A workspace is `shipped` if the `hookyard` package holds it. */
export function readRepository(root) {
  const read = (folder) => JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
  const manifest = read('.');
  const patterns = manifest.workspaces.map((pattern) => `${pattern}/package.json`);
  const folders = globSync(patterns, { cwd: root }).map(dirname).sort();
  const workspaces = folders.map((folder) => ({ folder, manifest: read(folder), shipped: false }));
  const ship = (name) => {
    const workspace = workspaces.find((candidate) => candidate.manifest.name === name);
    if (!workspace || workspace.shipped) return;
    Object.assign(workspace, { shipped: true, bundled: name !== PROGRAM });
    Object.keys(workspace.manifest.dependencies ?? {}).forEach(ship);
  };
  ship(PROGRAM);
  return { root, manifest, workspaces };
}
