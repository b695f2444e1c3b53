export const MIB = 2 ** 20;

/** An event's text, up to its data. */
export const HEAD = '{"type":"document.processed","mailbox":"invoices","document":"doc","data":';

/** JSON text of exactly this many bytes. */
export const padded = (bytes, start = '{"x":"', end = '"}') =>
  start + 'x'.repeat(bytes - start.length - end.length) + end;

export const eventOf = (bytes) => padded(bytes, `${HEAD}{"x":"`, '"}}');

/** Four events, a line each, in exactly this many bytes. That must be more than 12 MiB. */
export const batchOf = (bytes) =>
  [...Array(3).fill(eventOf(4 * MIB - 1)), eventOf(bytes - 12 * MIB)].join('\n');

export const nested = (levels) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`;
