import { isTest } from '@hookyard/contracts';
import type { Arrival } from '../queue/enqueue.js';
import { isSentAgain } from '../queue/next-round.js';

/** What a batch of deliveries changes for one task at one webhook. */
export interface TaskChange {
  webhook: string;
  taskKey: string;
  /** New data came, so a `finish` from before the batch belongs to an earlier run under the same task id. */
  running: boolean;
  /** The task's latest `finish`, if the batch has one. */
  finish: Arrival | null;
  /** Data is being sent again, so the task's `finish` has to follow it. */
  dataResent: boolean;
}

export function isOfTask({ delivery, taskKey }: Arrival): boolean {
  return taskKey !== null && !isTest(delivery);
}

export function isResentData({ delivery }: Arrival): boolean {
  return delivery.eventType === 'task.data' && isSentAgain(delivery);
}

/** Folds deliveries, in the order of their topic, into one change for each task and webhook. */
export function taskChangesOf(arrivals: Arrival[]): TaskChange[] {
  const changes = new Map<string, TaskChange>();
  for (const arrival of arrivals.filter(isOfTask)) {
    const [{ webhook, eventType }, taskKey] = [arrival.delivery, arrival.taskKey ?? ''];
    const key = `${webhook} ${taskKey}`;
    const none = { webhook, taskKey, running: false, finish: null, dataResent: false };
    const before = changes.get(key) ?? none;
    if (eventType === 'task.finished') changes.set(key, { ...before, finish: arrival });
    else if (isResentData(arrival)) changes.set(key, { ...before, dataResent: true });
    else changes.set(key, { ...none, running: true });
  }
  return [...changes.values()];
}
