// Loaded into a release that runs under libfaketime. The release gives its servers a bare environment, and they must be
// on its clock too.
const childProcess = process.getBuiltinModule('node:child_process');

const { spawn } = childProcess;
const clock = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => /^(LD_PRELOAD$|FAKETIME)/.test(name)),
);

childProcess.spawn = (command, args, options) =>
  spawn(command, args, { ...options, env: { ...(options?.env ?? process.env), ...clock } });
process.getBuiltinModule('node:module').syncBuiltinESMExports();
