const DATE = /^\d{4}-\d\d-\d\d$/;
const TIME = /^T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,9})?(?:Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const EMAIL = /^[\w+-]+(?:\.[\w+-]+)*@[\da-z]+(?:-+[\da-z]+)*(?:\.[\da-z]+(?:-+[\da-z]+)*)+$/i;
const URL_TEXT = String.raw`(?:[\w.~!$&'()*+,;=:@/?-]|%[\da-f]{2})*`;
const WEB_URL = new RegExp(
  String.raw`^https?://[\da-z.-]+(?::\d+)?(?:[/?]${URL_TEXT})?(?:#${URL_TEXT})?$`,
  'i',
);
const LONGEST_TEXT = 2048;

function isDate(text: string): boolean {
  return DATE.test(text) && (new Date(text).toJSON() as string | null)?.startsWith(text) === true;
}

/**
 * The formats that a proposed schema may name, each with a made-up value. The tests are stricter than JSON Schema's, so
 * that text which passes one is sure to fit the proposal.
 */
export const FORMATS = {
  'date-time': {
    fits: (text: string) => isDate(text.slice(0, 10)) && TIME.test(text.slice(10)),
    example: '2026-03-01T09:30:00Z',
  },
  date: { fits: isDate, example: '2026-03-01' },
  uuid: { fits: (text: string) => UUID.test(text), example: '3f2b8c1e-7a4d-4e6b-9c05-1d8e2f6a7b90' },
  email: { fits: (text: string) => EMAIL.test(text), example: 'name@example.com' },
  uri: { fits: (text: string) => WEB_URL.test(text), example: 'https://example.com/' },
};
export type Format = keyof typeof FORMATS;

export function formatOf(text: string): Format | undefined {
  if (text.length > LONGEST_TEXT) return undefined;
  return (Object.keys(FORMATS) as Format[]).find((format) => FORMATS[format].fits(text));
}
