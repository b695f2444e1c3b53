import { HOOKYARD, Program } from '@hookyard/testing';

/** Runs a `hookyard` command that should end by itself. One that serves instead is stopped, and has no exit code. */
export async function runCommand(args, env) {
  const program = new Program([HOOKYARD, ...args], env);
  program.ready().then(
    () => program.stop('SIGKILL'),
    () => {},
  );
  return { code: await program.exited, output: program.output.trim() };
}

/** The doctor's exit code, and its findings as `[status, check, message]`. */
export async function runDoctor(env) {
  const { code, output } = await runCommand(['doctor', '--json'], env);
  const { healthy, findings } = JSON.parse(/^\{.*^\}/ms.exec(output)?.[0] ?? output);
  expect(healthy).toBe(code === 0);
  const all = findings.map(({ status, check, message }) => [status, check, message]);
  return { code, all, faults: all.filter(([status]) => status !== 'ok') };
}
