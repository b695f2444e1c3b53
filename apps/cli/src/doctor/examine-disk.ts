import { existsSync } from 'node:fs';
import { describeFullDisk, describeSpace, isFull, isLow, spaceAt } from '@hookyard/embedded';
import type { Settings } from '@hookyard/platform';
import type { Finding } from './finding.js';

const check = 'disk';

/** Checks the disk of the data folder, if an embedded server uses one. It needs no server, and writes nothing. */
export async function examineDisk(given: Settings): Promise<Finding | undefined> {
  if ((given.DATABASE_URL && given.KAFKA_BROKERS) || !existsSync(given.HOOKYARD_DATA_DIR)) return undefined;
  const space = await spaceAt(given.HOOKYARD_DATA_DIR);
  if (!space) return undefined;
  if (isFull(space))
    return {
      check,
      status: 'problem',
      message: `${describeFullDisk(space)} The other checks need that room too.`,
    };
  const left = `The disk that holds ${space.folder} has ${describeSpace(space)}.`;
  return isLow(space)
    ? {
        check,
        status: 'warning',
        message: `${left} Once it is full, events are refused. Free some space, or lower HOOKYARD_RETENTION_DAYS.`,
      }
    : { check, status: 'ok', message: left };
}
