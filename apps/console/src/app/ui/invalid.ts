import { HookyardError } from '@hookyard/sdk/client';

/** A validation error that the console finds itself. It has the shape of the API's, so that forms show both alike. */
export function invalid(pointer: string, detail: string): HookyardError {
  return new HookyardError({ status: 422, code: 'invalid', detail, errors: [{ pointer, detail }] });
}
