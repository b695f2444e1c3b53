import { setTimeout as sleep } from 'node:timers/promises';

/**
 * A fault for an `EmbeddedRig` with `smallDisk`. The disk stays full for long enough that Kafka, which writes a checkpoint
 * every 5 s, mostly dies of it.
 */
export const fullDisk = async (rig, random) => {
  try {
    await rig.disk.fill();
    // The servers free a little as they fail, which a program that fills a disk would take too.
    for (const end = Date.now() + random.between(4000, 10_000); Date.now() < end; await sleep(200))
      await rig.disk.fill();
  } finally {
    await rig.disk.free();
  }
};
