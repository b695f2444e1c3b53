import { readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import type { Machine } from './default-layout.js';

/** Gives a file's text, or an empty text if it cannot be read. */
type Read = (path: string) => string;

function readOrEmpty(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/**
 * The folders of this process's cgroup and of those above it, any of which may set a limit. `controller` names a
 * controller of cgroups version 1, and is empty for version 2.
 */
function cgroupFolders(read: Read, controller: string): string[] {
  const lines = read('/proc/self/cgroup').split('\n');
  const own = lines
    .map((line) => line.split(':'))
    .find(([, names]) => names?.split(',').includes(controller));
  if (!own) return [];
  const steps = own.slice(2).join(':').split('/');
  return steps.map((_, at) =>
    ['/sys/fs/cgroup', controller, ...steps.slice(0, at + 1)].filter(Boolean).join('/'),
  );
}

/** The files say `max` or -1 where there is no limit, and are missing where the controller is not in use. */
function lowest(limits: number[]): number {
  return Math.min(...limits.filter((limit) => limit > 0));
}

/**
 * The limits that a container or a service manager sets, or Infinity. Node 20's `availableParallelism` ignores a CPU
 * quota, as later versions do one below a core, and `constrainedMemory` ignores the cgroups above the process's own.
 */
export function cgroupLimits(read: Read): Machine {
  const unified = cgroupFolders(read, '');
  const quotas = [
    ...unified.map((folder) => read(`${folder}/cpu.max`).split(' ')),
    ...cgroupFolders(read, 'cpu').map((folder) => [
      read(`${folder}/cpu.cfs_quota_us`),
      read(`${folder}/cpu.cfs_period_us`),
    ]),
  ];
  const memoryFiles = [
    ...unified.flatMap((folder) => [`${folder}/memory.max`, `${folder}/memory.high`]),
    ...cgroupFolders(read, 'memory').map((folder) => `${folder}/memory.limit_in_bytes`),
  ];
  return {
    cores: lowest(quotas.map(([quota, period]) => Number(quota) / Number(period))),
    memoryBytes: lowest(memoryFiles.map((file) => Number(read(file)))),
  };
}

export function thisMachine(): Machine {
  const { cores, memoryBytes } = cgroupLimits(readOrEmpty);
  return { cores: Math.min(cores, availableParallelism()), memoryBytes: Math.min(memoryBytes, totalmem()) };
}
