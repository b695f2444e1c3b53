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

/** Writes an object from values as they were spelled. It stops as soon as it is too large, or would lose a value. */
export function writeObject(members: Iterable<Member>, limit: number): Json {
  const names = new Set<string>();
  const parts: string[] = [];
  let size = 1;
  for (const [name, value] of members) {
    const quoted = JSON.stringify(name);
    checkBodySize((size += Buffer.byteLength(quoted) + value.bytes.length + 2), limit);
    if (names.has(name)) {
      const shown = JSON.stringify(name.slice(0, 200));
      throw new RenderError(
        'duplicate_name',
        `Two values would stand under the name ${shown}. Rename one in the data.`,
      );
    }
    names.add(name);
    parts.push(`${quoted}:${value.text}`);
  }
  return Json.fromText(`{${parts.join(',')}}`);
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
