import { isDeepStrictEqual } from 'node:util';
import type { Mailbox, NewMailbox } from '@hookyard/contracts';
import type { Hookyard } from '@hookyard/sdk';
import type { Change } from './change.js';

type Settings = Pick<Mailbox, 'name' | 'tableFields' | 'notify'>;

export function settingsOf({ name = null, tableFields = [], notify = null }: NewMailbox): Settings {
  return { name, tableFields, notify };
}

export function planMailbox(api: Hookyard, desired: NewMailbox, existing: Mailbox | undefined): Change {
  const { id } = desired;
  const body = settingsOf(desired);
  const about = { kind: 'mailbox', name: id } as const;
  if (!existing)
    return {
      action: 'create',
      ...about,
      fields: [],
      make: () => api.post('/v1/mailboxes', { body: { id, ...body } }),
    };
  const fields = (Object.keys(body) as (keyof Settings)[]).filter(
    (name) => !isDeepStrictEqual(body[name], existing[name]),
  );
  const patch = Object.fromEntries(fields.map((name) => [name, body[name]]));
  return {
    action: fields.length > 0 ? 'change' : 'none',
    ...about,
    fields,
    make: () => api.patch('/v1/mailboxes/{mailbox}', { path: { mailbox: id }, body: patch }),
  };
}
