import { exactPaths } from '../generated/exact-paths.js';
import { badAnswer } from './failures.js';
import { readExact } from './read-exact.js';
import { type HookyardOptions, Transport } from './transport.js';
import type { Answer, AnyCall, Arguments, Item, ListPath, Method, PathOf } from './types.js';

export type { HookyardOptions };

/** Hookyard's API. Paths, parameters, bodies and answers are typed from its OpenAPI document. */
export class Hookyard {
  private readonly transport: Transport;

  constructor(options: HookyardOptions) {
    this.transport = new Transport(options);
  }

  get<P extends PathOf<'get'>>(path: P, ...[call]: Arguments<'get', P>): Promise<Answer<'get', P>> {
    return this.request('get', path, call);
  }

  post<P extends PathOf<'post'>>(path: P, ...[call]: Arguments<'post', P>): Promise<Answer<'post', P>> {
    return this.request('post', path, call);
  }

  put<P extends PathOf<'put'>>(path: P, ...[call]: Arguments<'put', P>): Promise<Answer<'put', P>> {
    return this.request('put', path, call);
  }

  patch<P extends PathOf<'patch'>>(path: P, ...[call]: Arguments<'patch', P>): Promise<Answer<'patch', P>> {
    return this.request('patch', path, call);
  }

  delete<P extends PathOf<'delete'>>(
    path: P,
    ...[call]: Arguments<'delete', P>
  ): Promise<Answer<'delete', P>> {
    return this.request('delete', path, call);
  }

  /** Yields every item of a paged list. The next page is fetched only when the caller reaches it. */
  async *list<P extends ListPath>(path: P, ...[given]: Arguments<'get', P>): AsyncGenerator<Item<P>, void> {
    const call = (given ?? {}) as AnyCall;
    let cursor = call.query?.cursor;
    do {
      const query = { ...call.query, cursor };
      const page = await this.request<{ items: Item<P>[]; next: string | null }>('get', path, {
        ...call,
        query,
      });
      yield* page.items;
      cursor = page.next;
    } while (cursor);
  }

  /** Returns the response with its body unread. The timeout covers only the wait for the headers. */
  download<P extends PathOf<'get'>>(path: P, ...[call]: Arguments<'get', P>): Promise<Response> {
    return this.transport.call('get', path, (call ?? {}) as AnyCall, (response) => Promise.resolve(response));
  }

  private request<Result>(method: Method, path: string, call: object = {}): Promise<Result> {
    return this.transport.call(method, path, call, async (response) => {
      const text = await response.text();
      try {
        return (
          response.status === 204 ? undefined : readExact(text, exactPaths[`${method} ${path}`])
        ) as Result;
      } catch {
        throw badAnswer(this.transport.base, response);
      }
    });
  }
}
