import { CHARSET_FIELD, decodeField, type Field } from './form-fields.js';

/** Returns the bytes that URL-encoded text stands for, as a character each. */
function unescapeBytes(text: string): string {
  return text.replace(/\+|%[0-9a-f]{2}/gi, (escape) =>
    escape === '+' ? ' ' : String.fromCharCode(parseInt(escape.slice(1), 16)),
  );
}

/**
 * Reads the fields of a URL-encoded form or of a query, whose bytes are given as a character each. URLSearchParams would
 * read every escape as UTF-8, and silently replace those that are not.
 */
export function readUrlEncoded(text: string, declaredCharset: string | undefined): Field<string>[] {
  const fields = text
    .split('&')
    .filter((pair) => pair !== '')
    .map((pair): Field<string> => {
      const [name = '', ...value] = pair.split('=');
      return [unescapeBytes(name), unescapeBytes(value.join('='))];
    });
  const charset =
    declaredCharset ?? fields.find(([name, value]) => name === CHARSET_FIELD && value)?.[1] ?? 'utf-8';
  return fields.map(([name, value], index) => {
    const what = `Field ${index + 1}`;
    return [decodeField(name, charset, what), decodeField(value, charset, what)];
  });
}
