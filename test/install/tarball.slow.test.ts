import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { INSTALL_MS, installAndUse, run, useScratch } from './scratch.js';

const scratch = useScratch();

async function tarball({ folder }) {
  // The tests run on a build, and building again would take it from under them.
  const name = await run('.', 'npm', 'pack', '--ignore-scripts', '--silent', '--pack-destination', folder);
  return join(folder, name.trim());
}

test(
  'it installs from a tarball, and its doctor finds the embedded servers, running or stopped',
  async () => {
    // This nests every dependency under the package, as a global install does. npm leaves a nested package empty if
    // a bundled workspace names it.
    const home = await installAndUse(scratch, await tarball(scratch), '--install-strategy=shallow');
    const faults = async () => {
      const report = await run(home, 'npx', '--no', 'hookyard', 'doctor', '--json').catch(
        ({ stdout }) => stdout,
      );
      return JSON.parse(report)
        .findings.filter(({ status }) => status !== 'ok')
        .map(({ message }) => message.split(',')[0]);
    };
    expect(await faults()).toEqual([]);
    await scratch.program.stop();
    expect(await faults()).toEqual(
      ['renderer', 'delivery', 'audit', 'registry', 'flows'].map((name) => `${name} is not running`),
    );
    expect(existsSync(join(home, '.hookyard/addresses.json'))).toBe(false);
  },
  INSTALL_MS,
);
