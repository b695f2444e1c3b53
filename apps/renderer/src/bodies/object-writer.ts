import type { DeliveryError } from '@hookyard/contracts';
import { Json, type Member } from '@hookyard/json';

/** The event cannot be rendered for this webhook. Its delivery fails with this cause. */
export class RenderError extends Error {
  constructor(
    readonly code: DeliveryError,
    detail: string,
  ) {
    super(detail);
  }
}

export function checkBodySize(size: number, limit: number): void {
  if (size > limit)
    throw new RenderError('body_too_large', `The body would be larger than the limit of ${limit} bytes.`);
}

/** Writes a JSON object from its values' original text. It throws once the object is too large or repeats a name. */
export class ObjectWriter {
  private readonly names = new Set<string>();
  private text: string;
  private size: number;

  /** `start` holds members that many objects begin with, so that those are written only once. */
  constructor(
    private readonly limit: number,
    private readonly start?: ObjectWriter,
  ) {
    this.text = start?.text ?? '';
    this.size = start?.size ?? 1;
  }

  add(members: Iterable<Member>): this {
    const joined = this.text === '' ? [] : [this.text];
    const parts: string[] = [];
    for (const [name, value] of members) {
      const quoted = JSON.stringify(name);
      checkBodySize((this.size += Buffer.byteLength(quoted) + value.bytes.length + 2), this.limit);
      if (this.names.size === this.names.add(name).size || this.start?.names.has(name)) {
        const shown = JSON.stringify(name.slice(0, 200));
        throw new RenderError(
          'duplicate_name',
          `Two values would stand under the name ${shown}. Rename one in the data.`,
        );
      }
      // The parts are joined in chunks. Otherwise every garbage collection would copy up to a million small strings.
      if (parts.push(`${quoted}:${value.text}`) % 4096 === 0) joined.push(parts.splice(0).join(','));
    }
    this.text = [...joined, ...parts].join(',');
    return this;
  }

  finish(): Json {
    return Json.fromText(`{${this.text}}`);
  }
}

export function writeObject(members: Iterable<Member>, limit: number): Json {
  return new ObjectWriter(limit).add(members).finish();
}

export function writeArray(elements: Iterable<Json>, limit: number): Json {
  const parts: string[] = [];
  let size = 1;
  for (const element of elements) {
    checkBodySize((size += element.bytes.length + 1), limit);
    parts.push(element.text);
  }
  return Json.fromText(`[${parts.join(',')}]`);
}
