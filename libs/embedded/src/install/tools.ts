import { existsSync } from 'node:fs';
import { ask } from '../process/ask.js';
import type { Progress } from '../server.js';
import { SetupError } from '../setup-error.js';
import { installAdvice, type Tool, tryInstall } from './packages.js';
import { findOnPath } from './search.js';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The system's packages are for the system's Python, which may not be the first on the PATH. */
export async function pythonWith(module: string): Promise<string | undefined> {
  for (const python of ['python3', '/usr/bin/python3'])
    if ((await ask(python, ['-c', `import ${module}`])) !== undefined) return python;
  return undefined;
}

async function isPresent(tool: Tool): Promise<boolean> {
  if (tool === 'python3-confluent-kafka') return (await pythonWith('confluent_kafka')) !== undefined;
  if (tool === 'python3-venv') return (await pythonWith('ensurepip')) !== undefined;
  // On Debian, nginx and PgBouncer are only on root's PATH.
  if (existsSync(`/usr/sbin/${tool}`)) return true;
  return (tool === 'chromium' ? BROWSERS : [tool]).some((program) => findOnPath(program));
}

export async function ensureTools(tools: Tool[], progress: Progress): Promise<void> {
  const missing = async (): Promise<Tool[]> => {
    const present = await Promise.all(tools.map(isPresent));
    return tools.filter((_, index) => !present[index]);
  };
  const before = await missing();
  if (before.length === 0) return;
  await tryInstall(before, progress);
  const after = await missing();
  if (after.length > 0) throw new SetupError(`${installAdvice(after)}.`);
}
