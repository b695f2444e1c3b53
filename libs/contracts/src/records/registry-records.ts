import { z } from 'zod';
import { account } from '../registry/account.js';
import { keyState } from '../registry/key.js';
import { mailbox } from '../registry/mailbox.js';
import { webhookState } from '../registry/webhook.js';
import { topics } from '../topics.js';
import { RecordType } from './record-type.js';

const stream = z.object({ account: z.string().nullable(), id: z.string(), version: z.int() });

/** An aggregate's current state. A deletion is a null state with a version, so that it cannot be overtaken. */
const registryChange = z.discriminatedUnion('kind', [
  stream.extend({ kind: z.literal('account'), state: account.nullable() }),
  stream.extend({ kind: z.literal('key'), state: keyState.nullable() }),
  stream.extend({ kind: z.literal('mailbox'), state: mailbox.nullable() }),
  stream.extend({ kind: z.literal('webhook'), state: webhookState.nullable() }),
]);
export type RegistryChange = z.infer<typeof registryChange>;

export function streamKey({ kind, account, id }: Pick<RegistryChange, 'kind' | 'account' | 'id'>): string {
  return JSON.stringify([kind, account, id]);
}

export const registryChanged = new RecordType(topics.registryChanged, registryChange, streamKey);
