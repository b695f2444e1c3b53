import { MASK } from '../url/url-secrets.js';

/** Shorter text is masked only as a whole word, or `1234` would vanish from every longer number. */
const DISTINCTIVE = 8;

/** The characters of its base64 that do not depend on its neighbours, for each place in a group of three. */
function base64Forms(secret: string): string[] {
  return [0, 1, 2].flatMap((shift) => {
    const bytes = Buffer.concat([Buffer.alloc(shift), Buffer.from(secret)]);
    const [start, end] = [Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3)];
    return [bytes.toString('base64').slice(start, end), bytes.toString('base64url').slice(start, end)];
  });
}

const HTML_NAMES: Partial<Record<string, string>> = {
  '&': 'amp',
  '<': 'lt',
  '>': 'gt',
  '"': 'quot',
  "'": 'apos',
};

function eitherCase(hex: string): string {
  return hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
}

/** Encoders disagree on which characters to escape, so each one may be plain or escaped for a URL, JSON or HTML. */
function spellings(character: string): string {
  if (/[A-Za-z0-9]/.test(character)) return character;
  const point = character.codePointAt(0) ?? 0;
  const plain = `\\u{${point.toString(16)}}`;
  const forms = [
    eitherCase(Buffer.from(character).toString('hex')).replace(/(\[..\]|\d){2}/g, '%(?:25)?$&'),
    character
      .split('')
      .map((unit) => `\\\\u${eitherCase(unit.charCodeAt(0).toString(16).padStart(4, '0'))}`)
      .join(''),
    `&(?:#0*${point}|#[xX]0*${eitherCase(point.toString(16))}|${HTML_NAMES[character] ?? '(?!)'});`,
    // With an optional escape too, a run of backslashes would take exponential time to match.
    character === '\\' ? plain : `\\\\?${plain}`,
    ...(character === ' ' ? ['\\+'] : []),
  ];
  return `(?:${forms.join('|')})`;
}

function patternsOf(secret: string): string[] {
  const patternOf = (text: string): string => Array.from(text, spellings).join('');
  const whole = Buffer.from(secret).toString('base64');
  const encoded = [...new Set([whole, ...base64Forms(secret)])].filter((form) => form.length >= DISTINCTIVE);
  const word = (text: string): string =>
    `(?:(?<![A-Za-z0-9])|(?<=%[0-9A-Fa-f]{2}))${patternOf(text)}(?![A-Za-z0-9])`;
  return [
    ...[secret, whole].map((text) => (text.length < DISTINCTIVE ? word(text) : patternOf(text))),
    ...encoded.map(patternOf),
  ];
}

/** A pattern for a long secret would overflow the regular expression compiler's stack. */
function piecesOf(secret: string): string[] {
  const characters = Array.from(secret);
  const size = 96;
  const starts = Array.from({ length: Math.ceil(characters.length / size) }, (_, index) => index * size);
  return starts.map((start) =>
    characters.slice(Math.max(0, Math.min(start, characters.length - size)), start + size).join(''),
  );
}

/** Hides known secrets in text that came from an endpoint. */
export class Masker {
  /** How far past a cut a secret that starts before it may reach. Read this much more before masking. */
  static readonly OVERHANG = 2048;
  /** Making a piece's patterns takes a millisecond, and most replies are too short to hold it in any spelling. */
  private readonly pieces: { text: string; length: number; patterns?: RegExp[] }[];

  constructor(secrets: string[]) {
    const texts = secrets.flatMap((secret) => [secret, secret.replaceAll('\\', '\\\\')]);
    this.pieces = Array.from(new Set(texts.flatMap(piecesOf)), (text) => ({
      text,
      length: Array.from(text).length,
    }));
  }

  /** Masks first and cuts second, so that half a secret is never left at the end. */
  mask(text: string, cutAt = text.length): string {
    const spans = this.pieces
      .filter(({ length }) => length <= text.length)
      .flatMap(
        (piece) =>
          (piece.patterns ??= Array.from(
            new Set(patternsOf(piece.text)),
            (source) => new RegExp(source, 'gu'),
          )),
      )
      .flatMap((pattern) => (text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)]))
      .map((match) => ({ start: match.index, end: match.index + match[0].length }))
      .filter(({ start }) => start < cutAt)
      .sort((a, b) => a.start - b.start);
    let masked = '';
    let at = 0;
    for (const { start, end } of spans) {
      if (start > at || masked === '') masked += text.slice(at, start) + MASK;
      at = Math.max(at, end);
    }
    return masked + text.slice(at, cutAt);
  }
}
