import { Json, JsonError } from '@hookyard/json';
import { withoutSchemaFrame } from '../events/schema-frame.js';
import { eventTopics, type IncomingRecord } from '../topics.js';

const FIELD = Buffer.from('"account":"');
const [QUOTE, BACKSLASH] = [0x22, 0x5c];
/** No event may have more fields. */
const MAX_FIELDS = 64;

/** The text of the field `account` that starts at this place. */
function accountAt(value: Buffer, field: number): string {
  if (field < 0) return '';
  const start = field + FIELD.length;
  let [end, isEscaped] = [start, false];
  for (; end < value.length && value[end] !== QUOTE; end++)
    if (value[end] === BACKSLASH) [end, isEscaped] = [end + 1, true];
  if (end >= value.length) return '';
  return isEscaped
    ? new Json(value.subarray(start - 1, end + 1)).content
    : value.toString('utf8', start, end);
}

function accountOfEvent({ value: framed, headers }: IncomingRecord): string {
  if (headers?.ce_account !== undefined) return headers.ce_account;
  const value = withoutSchemaFrame(framed);
  if (FIELD.every((byte, index) => value[index + 1] === byte)) return accountAt(value, 1);
  let count = 0;
  for (const [name, member] of new Json(value.subarray(Math.max(value.indexOf('{'), 0))).members()) {
    if (name === 'account') return member.content;
    if (++count === MAX_FIELDS) break;
  }
  return '';
}

/**
 * The account that a record names, found without reading all of it, or an empty text. It only decides whose turn the
 * record takes. Whether the record is valid is for its handler to say.
 */
export function accountOfRecord(record: IncomingRecord): string {
  try {
    if (eventTopics.includes(record.topic)) return accountOfEvent(record);
    // Hookyard's own records start with compact JSON, in which a user's text cannot look like a field: its quotes are escaped.
    return accountAt(record.value, record.value.indexOf(FIELD));
  } catch (error) {
    if (error instanceof JsonError || error instanceof SyntaxError) return '';
    throw error;
  }
}
