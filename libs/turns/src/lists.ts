import { sliceIsOver, type Work } from './work.js';

/** A run this long is sorted in well under a slice. */
const SORTED_AT_ONCE = 512;

/** Maps items with a function that is quick for any one of them. */
export function* mapEach<Item, Result>(items: Iterable<Item>, map: (item: Item) => Result): Work<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    results.push(map(item));
    if (sliceIsOver()) yield;
  }
  return results;
}

/** Calls a function that is quick for any one of the items. */
export function* forEach<Item>(items: Iterable<Item>, visit: (item: Item) => unknown): Work {
  for (const item of items) {
    visit(item);
    if (sliceIsOver()) yield;
  }
}

/** A stable merge sort. */
export function* sorted<Item>(items: Item[], compare: (a: Item, b: Item) => number): Work<Item[]> {
  if (sliceIsOver()) yield;
  if (items.length <= SORTED_AT_ONCE) return items.toSorted(compare);
  const middle = items.length >> 1;
  const left = yield* sorted(items.slice(0, middle), compare);
  const right = yield* sorted(items.slice(middle), compare);
  const merged: Item[] = [];
  let [l, r] = [0, 0];
  while (l < left.length && r < right.length) {
    merged.push((compare(left[l] as Item, right[r] as Item) <= 0 ? left[l++] : right[r++]) as Item);
    if (sliceIsOver()) yield;
  }
  return merged.concat(left.slice(l), right.slice(r));
}

/** How many characters one search may compare if it is unlucky, which takes a few milliseconds. */
const COMPARISONS_AT_ONCE = 1_000_000;

/**
 * Searches a long text, window by window, and gives the index of the first match or -1. A search can take as long as the
 * product of the two lengths. `indexIn` searches one window, for a match of at most `matchLength` characters.
 */
export function* searchText(
  text: string,
  matchLength: number,
  indexIn: (window: string) => number,
): Work<number> {
  const step = Math.ceil(COMPARISONS_AT_ONCE / (matchLength + 1));
  for (let start = 0; start === 0 || start < text.length; start += step) {
    const index = indexIn(text.slice(start, start + step + matchLength));
    if (index >= 0) return start + index;
    if (sliceIsOver()) yield;
  }
  return -1;
}
