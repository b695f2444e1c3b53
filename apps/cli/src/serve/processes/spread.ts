import cluster from 'node:cluster';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { type Lifetime, type Settings, StartError } from '@hookyard/platform';
import type { Serving } from '../serving.js';
import { JointStatus } from './joint-status.js';
import type { Share } from './layout.js';
import { WorkerProcess } from './worker-process.js';

const WORKER_MAIN = fileURLToPath(new URL('worker-main.js', import.meta.url));

/** The fronts go first, because a request that one of them has taken may need another process. */
async function stopInOrder(workers: WorkerProcess[]): Promise<void> {
  await Promise.all(workers.filter(({ isFront }) => isFront).map((worker) => worker.drain()));
  await Promise.all(workers.filter(({ isFront }) => !isFront).map((worker) => worker.drain()));
  await Promise.all(workers.map(({ ended }) => ended));
}

/**
 * If one worker process ends, everything stops with the exit code 1, as when a single process crashes. Whatever
 * restarts Hookyard then sees it, and keeps its own count of how often to try. If the main process is killed,
 * `node:cluster` ends each worker process.
 */
function superviseWorkers(workers: WorkerProcess[], lifetime: Lifetime): void {
  // Cleanups run in reverse, so this ends only the processes that have outlasted the grace period.
  lifetime.onStop(() => Promise.all(workers.map((worker) => worker.kill())));
  lifetime.onGracefulStop(() => stopInOrder(workers));
  for (const { ended, share, pid = 'none' } of workers) {
    void ended.then((how) =>
      lifetime.crash(
        new StartError(`The process for ${share.join(', ')} (pid ${pid}) ${how}, so Hookyard stops.`),
      ),
    );
  }
}

/** Runs a worker process for each share of the services, behind one port, and resolves once all are ready. */
export async function spread(layout: Share[], settings: Settings, lifetime: Lifetime): Promise<Serving> {
  lifetime.signal.throwIfAborted();
  cluster.setupPrimary({ exec: WORKER_MAIN, args: [] });
  const workers: WorkerProcess[] = [];
  const status = new JointStatus(workers);
  for (const share of layout) {
    const worker: WorkerProcess = new WorkerProcess(share, share === layout[0], {
      isAlive: () => status.isAlive(),
      readiness: () => status.readiness(),
      metrics: () => status.metrics(),
      admitted: (admitted) => {
        for (const other of workers) if (other !== worker) other.channel.tell('charge', admitted);
      },
    });
    workers.push(worker);
  }
  superviseWorkers(workers, lifetime);

  // A worker process that has ended answers no call, so each wait also ends when the main process stops.
  const stopped = once(lifetime.signal, 'abort').then(() => Promise.reject(lifetime.signal.reason as Error));
  const inEach = <Result>(
    some: WorkerProcess[],
    step: (worker: WorkerProcess) => Promise<Result>,
  ): Promise<Result[]> => Promise.race([Promise.all(some.map(step)), stopped]);

  const chosen = [...new Set(layout.flat())];
  await inEach(workers, async ({ loaded, channel, share, isFront }) => {
    await loaded;
    await channel.call('mount', { settings, chosen, own: share, isFront });
  });
  // One process listens before the others start, so that they know the URL even if the port was left to chance.
  const [url = ''] = await inEach(workers.slice(0, 1), ({ channel }) => channel.call('launch', undefined));
  const origins: Record<string, string> = {};
  await inEach(workers.slice(1), async ({ channel, share }) => {
    const origin = await channel.call('launch', url);
    for (const name of share) origins[name] ??= origin;
  });
  status.launched = true;
  for (const { channel } of workers) channel.tell('forwardTo', origins);
  await inEach(workers, ({ channel }) => channel.call('untilReady'));

  const senders = workers.filter(({ share }) => share.includes('delivery'));
  return {
    url,
    workers,
    routeSample: async (route) => {
      await inEach(senders, ({ channel }) => channel.call('routeSample', route));
    },
  };
}
