/** No channel holds a control character, so the log stores an event's channels as lines of one text. */
export function channelLinesOf(channels: string[] | undefined): string | undefined {
  return channels?.length ? channels.join('\n') : undefined;
}

export function channelsIn(lines: string | null): string[] {
  return lines?.split('\n') ?? [];
}

/** SQL that says whether an event has any of the channels in the array `?`. The index `events_by_channel` can answer it. */
export const HAS_CHANNEL = `channel_lines is not null and string_to_array(channel_lines, chr(10)) && ?::text[]`;
