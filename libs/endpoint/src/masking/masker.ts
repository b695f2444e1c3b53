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

/** One text to look for, in any spelling. */
class Form {
  /** Every spelling has this as it stands. Compiling the pattern takes a millisecond, and few replies call for it. */
  private readonly anchor: string;
  private pattern: RegExp | undefined;

  constructor(private readonly text: string) {
    this.anchor = text
      .split(/[^A-Za-z0-9]/)
      .reduce((longest, run) => (run.length > longest.length ? run : longest));
  }

  matchesIn(reply: string): RegExpExecArray[] {
    return reply.includes(this.anchor) ? [...reply.matchAll((this.pattern ??= this.compile()))] : [];
  }

  private compile(): RegExp {
    const source = Array.from(this.text, spellings).join('');
    const word = `(?:(?<![A-Za-z0-9])|(?<=%[0-9A-Fa-f]{2}))${source}(?![A-Za-z0-9])`;
    return new RegExp(this.text.length < DISTINCTIVE ? word : source, 'gu');
  }
}

function formsOf(secret: string): string[] {
  const encoded = base64Forms(secret).filter((form) => form.length >= DISTINCTIVE);
  return [secret, Buffer.from(secret).toString('base64'), ...encoded];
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
  private forms: Form[] | undefined;

  constructor(private readonly secrets: string[]) {}

  /** Masks first and cuts second, so that half a secret is never left at the end. */
  mask(text: string, cutAt = text.length): string {
    const spans = (this.forms ??= this.findForms())
      .flatMap((form) => form.matchesIn(text))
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

  private findForms(): Form[] {
    const texts = this.secrets.flatMap((secret) => [secret, secret.replaceAll('\\', '\\\\')]);
    return Array.from(new Set(texts.flatMap(piecesOf).flatMap(formsOf)), (text) => new Form(text));
  }
}
