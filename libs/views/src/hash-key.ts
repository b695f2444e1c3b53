import { hash } from 'node:crypto';

/** Keys are long and random, so a fast hash is enough. */
export function hashKey(key: string): string {
  return hash('sha256', key);
}
