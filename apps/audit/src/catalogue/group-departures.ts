import type { DepartureGroup, DepartureReport, SampledEvent } from '@hookyard/contracts';
import type { Departure } from '@hookyard/schemas';
import { sliceIsOver, type Work } from '@hookyard/turns';
import { looksLikeId } from './id-keys.js';

export interface Checked {
  event: SampledEvent;
  departures: Departure[];
}

const [MOST_GROUPS, EVENTS_PER_GROUP] = [100, 5];

/** The same fault in another item of a list, or under another key of a map, is at the same place. */
function placeOf(pointer: string): string {
  return pointer
    .split('/')
    .map((step) => (looksLikeId(step) ? '*' : step))
    .join('/');
}

/** Groups departures by their place and cause. `checked` is newest first, and an event counts once in each group. */
export function* groupDepartures(checked: Checked[]): Work<Omit<DepartureReport, 'type'>> {
  const groups = new Map<string, DepartureGroup>();
  for (const { event, departures } of checked) {
    const counted = new Set<string>();
    for (const { pointer: exact, keyword, detail } of departures) {
      const pointer = placeOf(exact);
      const key = JSON.stringify([pointer, keyword, detail]);
      if (counted.has(key)) continue;
      counted.add(key);
      const group = groups.get(key) ?? {
        pointer,
        keyword,
        detail,
        count: 0,
        lastSeenAt: event.receivedAt,
        events: [],
      };
      if (group.count++ < EVENTS_PER_GROUP) group.events.push(event);
      groups.set(key, group);
    }
    if (sliceIsOver()) yield;
  }
  return {
    checked: checked.length,
    departing: checked.filter(({ departures }) => departures.length > 0).length,
    groups: [...groups.values()].sort((a, b) => b.count - a.count).slice(0, MOST_GROUPS),
    moreGroups: Math.max(groups.size - MOST_GROUPS, 0),
  };
}
