import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { FairShare } from '@hookyard/turns';

// The path goes through dist, so that it is also right when tests run this file from src.
const THREAD = new URL('../../dist/expression/check-thread.js', import.meta.url);
const IDLE_MS = 10_000;

const turns = new FairShare(1);
let idle: { thread: Worker; timer: NodeJS.Timeout } | undefined;

function takeThread(): Worker {
  clearTimeout(idle?.timer);
  // The stack is as large as that of the process which will run the expression.
  const thread = idle?.thread ?? new Worker(THREAD, { execArgv: [], resourceLimits: { stackSizeMb: 1.2 } });
  idle = undefined;
  thread.ref();
  return thread;
}

function putBack(thread: Worker): void {
  const timer = setTimeout(() => void takeThread().terminate(), IDLE_MS).unref();
  thread.unref();
  idle = { thread, timer };
}

/**
 * One sentence that says why an expression cannot be saved, or undefined if it can. Parsing can take half a second, so
 * it is done on a thread of its own, which accounts take in turns.
 */
export function checkExpression(expression: string, account = ''): Promise<string | undefined> {
  return turns.use(account, async () => {
    const thread = takeThread();
    thread.postMessage(expression);
    const [fault] = (await once(thread, 'message')) as [string | undefined];
    putBack(thread);
    return fault;
  });
}
