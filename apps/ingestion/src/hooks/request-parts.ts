import { RequestBody, tooLarge } from '@hookyard/platform';
import type { FastifyRequest } from 'fastify';

/** A request's body, which may be empty. Fastify does not read the body of a GET, so that is read here. */
export async function bodyOf({ body, raw, headers }: FastifyRequest, limit: number): Promise<RequestBody> {
  if (body instanceof RequestBody) return body;
  const chunks: Buffer[] = [];
  let size = 0;
  // Stopping early must not destroy the connection, on which the refusal has yet to go out.
  for await (const chunk of raw.readableEnded ? [] : raw.iterator({ destroyOnReturn: false })) {
    chunks.push(chunk as Buffer);
    size += (chunk as Buffer).length;
    if (size > limit) throw tooLarge('The body', limit);
  }
  // An empty body has no encoding to undo, whatever its headers say.
  return new RequestBody(Buffer.concat(chunks), size > 0 ? headers : {}, limit);
}

/** A request's query as it was written, without the `?`. */
export function queryTextOf({ url }: FastifyRequest): string {
  const start = url.indexOf('?');
  return start < 0 ? '' : url.slice(start + 1);
}
