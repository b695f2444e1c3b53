import { Problem, readEvent } from '@hookyard/contracts';
import { type Item, faultAt } from './items.js';

/** What the API would refuse these events for, as far as can be told without it. */
export function faultsOf(items: Item[]): string[] {
  return items.flatMap((item) => {
    try {
      readEvent(item.json);
      return [];
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return error.errors.map((fault) => faultAt(item, fault));
    }
  });
}
