import { createScanner, type JSONScanner } from 'jsonc-parser';

/**
 * Walks once through a JSON text and gives values as slices of it, without building a tree. Between calls, the walker
 * stands on the first token of a value. It does not validate the text.
 */
export class JsonWalker {
  private readonly scanner: JSONScanner;

  constructor(private readonly text: string) {
    this.scanner = createScanner(text, true);
    this.scanner.scan();
  }

  /** The first character of the current token, or an empty string at the end of the text. */
  get token(): string {
    return this.text.charAt(this.scanner.getTokenOffset());
  }

  /** Returns the source text of the current value, and moves past that value. */
  takeValue(): string {
    const start = this.scanner.getTokenOffset();
    for (let depth = 0; ; this.scanner.scan()) {
      const { token } = this;
      if (token === '{' || token === '[') depth++;
      else if (token === '}' || token === ']') depth--;
      if (depth <= 0 || token === '') break;
    }
    const source = this.text.slice(start, this.scanner.getPosition());
    this.scanner.scan();
    return source;
  }

  /**
   * Enters the current object or array, and yields each member's name or each element's index. After each yield, the
   * caller must consume that child's value, with `takeValue` or with another `children`.
   */
  *children(): Generator<string, void> {
    const isObject = this.token === '{';
    this.scanner.scan();
    for (let index = 0; !['}', ']', ''].includes(this.token); index++) {
      const name = isObject ? this.takeName() : String(index);
      yield name;
      if (this.token === ',') this.scanner.scan();
    }
    this.scanner.scan();
  }

  /** Returns the current member's name, and moves past the name and its colon. */
  private takeName(): string {
    const name = this.scanner.getTokenValue();
    this.scanner.scan();
    this.scanner.scan();
    return name;
  }
}
