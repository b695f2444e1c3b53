import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { childEnvironment } from './environment.js';

/** What a short command prints, or undefined if it is missing or fails. */
export async function ask(
  command: string,
  args: string[],
  env: NodeJS.ProcessEnv = childEnvironment(),
): Promise<string | undefined> {
  try {
    const { stdout, stderr } = await promisify(execFile)(command, args, { env, timeout: 30_000 });
    return stdout.trim() || stderr.trim();
  } catch {
    return undefined;
  }
}
