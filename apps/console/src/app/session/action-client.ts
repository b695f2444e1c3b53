import {
  type Answer,
  type Arguments,
  Hookyard,
  type HookyardOptions,
  type PathOf,
  stringifyExact,
} from '@hookyard/sdk/client';
import type { Intentions } from '../data/intentions';

/** The client for what the user does. Each POST carries the idempotency key of the intention that it serves. */
export class ActionClient extends Hookyard {
  private readonly account: string | undefined;

  constructor(
    options: HookyardOptions,
    private readonly intentions: Intentions,
  ) {
    super(options);
    this.account = options.account;
  }

  override post<P extends PathOf<'post'>>(
    path: P,
    ...[call]: Arguments<'post', P>
  ): Promise<Answer<'post', P>> {
    return this.intentions.run(stringifyExact([this.account, path, call]), (idempotencyKey) =>
      super.post(path, ...([{ ...call, idempotencyKey }] as Arguments<'post', P>)),
    );
  }
}
