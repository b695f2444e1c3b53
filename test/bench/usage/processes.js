// What Linux says of processes. Elsewhere there is no /proc, and no process is found.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';

const TICKS_A_SECOND = 100;
const KINDS = { node: 'node', MainThread: 'node', java: 'kafka', postgres: 'postgres' };

function describe(pid) {
  try {
    const line = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const end = line.lastIndexOf(')');
    const fields = line.slice(end + 2).split(' ');
    // Its own user and system time, and those of its children that have ended.
    const ticks = fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
    const kind = KINDS[line.slice(line.indexOf('(') + 1, end)] ?? 'other';
    return [{ pid: Number(pid), parent: Number(fields[1]), kind, cpuSeconds: ticks / TICKS_A_SECOND }];
  } catch {
    // It ended after it was listed.
    return [];
  }
}

/** These processes and all of their descendants, each once. */
export function treesOf(pids) {
  if (pids.length === 0 || !existsSync('/proc/self/stat')) return [];
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap(describe);
  const found = new Set(all.filter(({ pid }) => pids.includes(pid)));
  for (const { pid } of found) for (const other of all) if (other.parent === pid) found.add(other);
  return [...found];
}

async function megabytes(file, field) {
  const text = await readFile(file, 'latin1').catch(() => '');
  const kibibytes = new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(text)?.[1];
  return kibibytes && (kibibytes * 1024) / 1e6;
}

/** Its proportional set size: a page that several processes share counts once among them. */
export const shareMb = (pid) => megabytes(`/proc/${pid}/smaps_rollup`, 'Pss');

/**
 * The most that any one process of a tree has ever had resident. The kernel notes it, so no peak falls between two
 * samples.
 */
export async function highestResidentMb(root) {
  const peaks = await Promise.all(
    treesOf([root]).map(({ pid }) => megabytes(`/proc/${pid}/status`, 'VmHWM')),
  );
  return peaks.length > 0 ? Math.max(...peaks.map((peak) => peak ?? 0)) : undefined;
}
