/** RFC 3339, also with a space for the T, without seconds, or with the zone as Ruby and Postgres write it. */
const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(?:(:\d\d)(?:[.,](\d{1,30}))?)? ?(?:Z|UTC|GMT|([+-]\d\d)(?::?(\d\d))?)$/i;
/** The form of mail and HTTP headers, such as `Sun, 01 Nov 2026 01:50:00 -0400`. */
const MAIL_TIME =
  /^(?:[A-Z][a-z]{2}, )?\d\d? [A-Z][a-z]{2} \d{4} \d\d:\d\d(?::\d\d)? (?:GMT|UTC?|[ECMP][SD]T|[+-]\d{4})$/;

/**
 * If the text is a time with a zone, returns that time in UTC, spelled so that the order of such texts is the order of
 * their times. Every digit of a fraction of a second is kept.
 */
export function utcTextOf(text: string): string | undefined {
  const iso = ISO_TIME.exec(text);
  if (!iso && !MAIL_TIME.test(text)) return undefined;
  const [, date, minute, second = ':00', fraction = '', zoneHours = '+00', zoneMinutes = '00'] = iso ?? [];
  const ms = Date.parse(date && minute ? `${date}T${minute}${second}${zoneHours}:${zoneMinutes}` : text);
  if (Number.isNaN(ms)) return undefined;
  return `${new Date(ms).toISOString().slice(0, -'.000Z'.length)}.${fraction.replace(/0+$/, '')}`;
}
