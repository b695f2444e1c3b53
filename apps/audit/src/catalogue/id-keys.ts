const ID_FORMS = [
  /\d+/,
  // A UUID, a digest or an object's id.
  /(?=.*\d)[\da-f][\da-f-]{15,}/,
  // A ULID, or another long token.
  /(?=(?:.*\d){3})[\da-z]{20,}/,
  // A prefix and a number or a token, as in user-42 or cus_9s6XKzkN.
  /[a-z]{1,12}[_:-](?:\d{2,}|(?=.*\d[a-z])[\da-z]{8,})/,
  /\d{4}-\d\d(?:-\d\d.*)?/,
  /[^@\s]+@[^@\s]+/,
];
const IS_ID = new RegExp(`^(?:${ID_FORMS.map(({ source }) => source).join('|')})$`, 'i');
/** The patterns backtrack, so they are only run on short text. */
const LONGEST_ID = 100;

/** Whether an object's key looks like a value, such as an id, a date or an address, and not like the name of a field. */
export function looksLikeId(key: string): boolean {
  return key.length <= LONGEST_ID && IS_ID.test(key);
}
