import { Company } from './company.js';
import { inSliceUntil, type Work } from './work.js';

/**
 * While several accounts compute, a slice is half as long as the rest of the event loop's last turn, within these bounds.
 * When little else goes on it is short, so a request that needs dozens of turns is hardly slowed, and under load it is not
 * starved. An account that is alone gets the longest.
 */
const [SHORTEST_MS, LONGEST_MS] = [0.5, 4];
/** Other accounts' records wait for the work that serves all accounts, so its slices are this many times as long. */
const COMMON_SLICES = 2;

interface Task {
  line: Line;
  signal: AbortSignal | undefined;
  work: Work<unknown>;
  /** What the promise that the work last waited for came to. */
  awaited: { value: unknown } | { error: unknown } | undefined;
  resolve: (result: never) => void;
  reject: (error: unknown) => void;
}

/** The tasks of one account, or of one service, that wait for a slice. */
interface Line {
  name: string;
  isCommon: boolean;
  tasks: Task[];
  /** How long the line has computed in this turn of the event loop. */
  usedMs: number;
}

/** The lines that have computed in this turn, or have tasks. The one that had a slice longest ago comes first. */
const lines = new Map<string, Line>();
const listeners = new Set<(account: string, ms: number) => void>();
const company = new Company();
let sliceMs = LONGEST_MS;
/** When this turn began, if its end is scheduled. */
let turnStart: number | undefined;

function scheduleTurnEnd(): void {
  if (turnStart !== undefined) return;
  turnStart = performance.now();
  setImmediate(endTurn);
}

function leftMs({ isCommon, usedMs }: Line): number {
  return (isCommon ? COMMON_SLICES : 1) * sliceMs - usedMs;
}

function offer(task: Task): void {
  const line = (task.line = lines.get(task.line.name) ?? task.line);
  lines.set(line.name, line);
  scheduleTurnEnd();
  if (line.tasks.length === 0 && leftMs(line) > 0) runSlice(task);
  else line.tasks.push(task);
}

function resume(task: Task): ReturnType<Task['work']['next']> {
  const { work, awaited, signal } = task;
  task.awaited = undefined;
  if (signal?.aborted) return work.throw(signal.reason);
  return awaited && 'error' in awaited ? work.throw(awaited.error) : work.next(awaited?.value);
}

function runSlice(task: Task): void {
  const [{ line }, start] = [task, performance.now()];
  try {
    const step = inSliceUntil(start + leftMs(line), () => resume(task));
    const goOn = (awaited: Task['awaited']): void => offer(Object.assign(task, { awaited }));
    if (step.done) task.resolve(step.value as never);
    else if (!step.value) line.tasks.push(task);
    else
      step.value.then(
        (value) => goOn({ value }),
        (error: unknown) => goOn({ error }),
      );
  } catch (error) {
    task.reject(error);
  }
  line.usedMs += performance.now() - start;
}

function serve(line: Line): void {
  // A task that yields joins the end of its line, and is not run again in this turn.
  for (let left = line.tasks.length; left > 0 && leftMs(line) > 0; left--)
    runSlice(line.tasks.shift() as Task);
  lines.delete(line.name);
  lines.set(line.name, line);
}

/** Starts the lines' times anew. Each common line then gets a slice, and the accounts that wait get one between them. */
function endTurn(): void {
  const now = performance.now();
  let otherMs = now - (turnStart ?? now);
  for (const line of lines.values()) {
    if (!line.isCommon) company.note(line.name, now);
    if (!line.isCommon) for (const listener of listeners) listener(line.name, line.usedMs);
    otherMs -= line.usedMs;
    line.usedMs = 0;
    if (line.tasks.length === 0) lines.delete(line.name);
  }
  [sliceMs, turnStart] = [
    Math.min(company.isShared(now) ? Math.max(otherMs / 2, SHORTEST_MS) : Infinity, LONGEST_MS),
    undefined,
  ];
  if (lines.size === 0) return;
  scheduleTurnEnd();
  let accountsMs = 0;
  for (const line of [...lines.values()]) {
    if (!line.isCommon && accountsMs >= sliceMs) continue;
    serve(line);
    if (!line.isCommon) accountsMs += line.usedMs;
  }
}

function start<Result>(
  name: string,
  isCommon: boolean,
  work: Work<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const line = lines.get(name) ?? { name, isCommon, tasks: [], usedMs: 0 };
  return new Promise((resolve, reject) => offer({ line, signal, work, awaited: undefined, resolve, reject }));
}

/**
 * Runs an account's work on the main thread, in slices of a millisecond or a few. Work that needs no more starts and ends
 * within this call. Accounts that need more take turns, one slice for each turn of the event loop, however many tasks
 * each of them has. Once the signal aborts, its reason is thrown into the work.
 */
export function takeTurns<Result>(
  account: string,
  work: Work<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  return start(account, false, work, signal);
}

/** Runs a service's work on a batch of many accounts' records. It gets a slice in every turn, whatever the accounts do. */
export function inCommonTurns<Result>(service: string, work: Work<Result>): Promise<Result> {
  // No account has a space in its id.
  return start(`the ${service}`, true, work);
}

/** Tells the listener how long accounts have computed. It returns a function that ends this. */
export function onComputed(listener: (account: string, ms: number) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
