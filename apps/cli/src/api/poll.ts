import { setTimeout as sleep } from 'node:timers/promises';
import { isOutage } from '../terminal/failure.js';
import { note } from '../terminal/output.js';

const INTERVAL_MS = 500;

/** Looks again and again until `look` says that it is done, and waits out a restart of Hookyard. */
export async function poll(look: () => Promise<boolean>): Promise<void> {
  for (let away = false; ;) {
    try {
      const done = await look();
      if (away) note('Hookyard is back.');
      away = false;
      if (done) return;
    } catch (error) {
      if (!isOutage(error)) throw error;
      if (!away) note(`${error.detail} Still trying.`);
      away = true;
    }
    await sleep(INTERVAL_MS);
  }
}
