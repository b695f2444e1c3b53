import { VARIES } from './observe.js';

const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Whether an item of a list is about something that happened after the upgrade. */
const isNew = (item) => item?.at === VARIES || item?.createdAt === VARIES;

/** Pairs each recorded item with one of today's. What happened after the upgrade may have happened in another order. */
function alignItems(actual, recorded) {
  const left = [...actual];
  const paired = recorded.flatMap((item) => {
    const match = isNew(item) ? left.findIndex((candidate) => same(cutTo(candidate, item), item)) : -1;
    return left.splice(Math.max(match, 0), 1).map((candidate) => cutTo(candidate, item));
  });
  return [...paired, ...left];
}

/**
 * Cuts today's answer down to the fields that the release's had, since new fields may appear. The result equals the
 * release's answer unless a field is gone or has changed, or a list has other items.
 */
export function cutTo(actual, recorded) {
  if (Array.isArray(actual) && Array.isArray(recorded)) return alignItems(actual, recorded);
  if (!isObject(actual) || !isObject(recorded)) return actual;
  const kept = Object.keys(recorded).filter((name) => name in actual);
  return Object.fromEntries(kept.map((name) => [name, cutTo(actual[name], recorded[name])]));
}
