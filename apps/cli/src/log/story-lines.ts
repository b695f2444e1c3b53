import type { Schemas } from '@hookyard/sdk';
import { counted } from '../terminal/output.js';

export function timeOf(at: string): string {
  return `${at.slice(0, 10)} ${at.slice(11, 19)}Z`;
}

/** The story of a document or an event, an entry a line. */
export function storyLines({
  story,
  earlierEntries,
}: {
  story: Schemas['StoryEntry'][];
  earlierEntries: number;
}): string[] {
  return [
    ...(earlierEntries > 0
      ? [`(${counted(earlierEntries, 'earlier entry', 'earlier entries')} left out)`]
      : []),
    ...story.map(({ at, message }) => `${timeOf(at)}  ${message}`),
  ];
}
