// The usual multipart readers decode each field for their caller, and replace the bytes that they cannot decode. So the
// body is cut into its parts here. Until a part is decoded, its bytes are held as text, a character each.
import { isUtf8 } from 'node:buffer';
import { isBase64, Problem } from '@hookyard/contracts';
import { charsetOf } from '@hookyard/platform';
import { mapEach, sliceIsOver, type Work } from '@hookyard/turns';
import { parse } from 'content-disposition';
import { CHARSET_FIELD, decodeField, type Field } from './form-fields.js';
import { split } from './split.js';
import { byteOf, unescape } from './unescape.js';

const MAX_HEADER_BYTES = 16_384;

interface Part {
  disposition: string;
  contentType: string | undefined;
  content: string;
}

function refuse(cause: string): never {
  throw new Problem(400, 'invalid_form', `The body is marked as multipart/form-data, but ${cause}.`);
}

/** Browsers write a quote in a name as `%22` and leave backslashes alone. Other senders write it as `\"`. */
function parametersOf(header: string): Partial<Record<string, string>> {
  return parse(header, { multipart: !/\\"(?!\s*(;|$))/.test(header) }).parameters;
}

function* undoTransferEncoding(content: string, encoding = 'binary'): Work<string> {
  if (/^(binary|[78]bit)$/i.test(encoding)) return content;
  if (/^base64$/i.test(encoding) && isBase64(content))
    return Buffer.from(content, 'base64').toString('latin1');
  if (!/^quoted-printable$/i.test(encoding)) refuse('a part cannot be read in its Content-Transfer-Encoding');
  return yield* unescape(content, /=(?:[ \t]*\r\n|([0-9a-f]{2}))/gi, ([, hex]) => (hex ? byteOf(hex) : ''));
}

/** `text` starts just after a boundary. A part with no content may lack the blank line after its headers. */
function* readPart(text: string): Work<Part> {
  const headersEnd = `${text}\r\n`.indexOf('\r\n\r\n');
  if (headersEnd < 0 || !/^[ \t]*\r\n/.test(text)) refuse('a part has no headers');
  if (headersEnd > MAX_HEADER_BYTES) refuse(`a part has over ${MAX_HEADER_BYTES} bytes of headers`);
  const lines = text
    .slice(0, headersEnd)
    .replace(/\r\n(?=[ \t])/g, '')
    .split('\r\n');
  const header = (name: string): string | undefined =>
    lines
      .find((line) => line.toLowerCase().startsWith(`${name}:`))
      ?.slice(name.length + 1)
      .trimStart();
  return {
    disposition: header('content-disposition') ?? '',
    contentType: header('content-type'),
    content: yield* undoTransferEncoding(
      text.slice(headersEnd + 4),
      header('content-transfer-encoding')?.trim(),
    ),
  };
}

function* splitParts(body: Buffer, contentType: string): Work<Part[]> {
  const boundary = parametersOf(contentType).boundary ?? refuse('its Content-Type names no boundary');
  const pieces = split(`\r\n${body.toString('latin1')}`, `\r\n--${boundary}`);
  const parts: Part[] = [];
  // What stands before the first boundary is no part.
  pieces.next();
  for (const piece of pieces) {
    if (piece.startsWith('--')) {
      if (pieces.next().done) return parts;
      break;
    }
    parts.push(yield* readPart(piece));
    if (sliceIsOver()) yield;
  }
  return refuse('it does not end with its closing boundary');
}

function fieldOf({ disposition, contentType, content }: Part, formCharset: string, what: string): Field {
  const charset = charsetOf(contentType ?? '') ?? formCharset;
  // A part's charset is about its content. Most senders write its name in UTF-8 all the same.
  const nameCharset = isUtf8(Buffer.from(disposition, 'latin1')) ? 'utf-8' : charset;
  const { name, filename } = parametersOf(decodeField(disposition, nameCharset, what));
  if (name === undefined) refuse('a part has no name');
  if (filename === undefined) return [name, decodeField(content, charset, what)];
  const base64 = Buffer.from(content, 'latin1').toString('base64');
  return [name, { name: filename, type: contentType?.toLowerCase() ?? 'text/plain', base64 }];
}

/** Reads the fields of a multipart form. Each is decoded in its own charset, or else in the form's, or else as UTF-8. */
export function* readMultipart(body: Buffer, contentType: string): Work<Field[]> {
  const parts = yield* splitParts(body, contentType);
  const charsetPart = parts.find(
    ({ disposition, content }) =>
      content && disposition.includes(CHARSET_FIELD) && parametersOf(disposition).name === CHARSET_FIELD,
  );
  const formCharset = charsetPart?.content ?? charsetOf(contentType) ?? 'utf-8';
  return yield* mapEach(parts.entries(), ([index, part]) => fieldOf(part, formCharset, `Field ${index + 1}`));
}
