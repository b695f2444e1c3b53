import { z } from 'zod';
import { displayName, instant } from '../api/fields.js';

export const role = z.enum(['admin', 'publish', 'read', 'webhooks', 'support']);
export type Role = z.infer<typeof role>;

export const apiKey = z
  .object({
    id: z.string(),
    account: z
      .string()
      .nullable()
      .describe('Null for a key that spans accounts: a support key, or a publish key that was made for all.'),
    name: z.string(),
    role,
    createdAt: instant,
  })
  .meta({ id: 'Key' });
export type ApiKey = z.infer<typeof apiKey>;

export const keyState = apiKey.extend({ hash: z.string() });
export type KeyState = z.infer<typeof keyState>;

export const createdKey = apiKey.extend({ key: z.string().describe('Shown once.') });
export type CreatedKey = z.infer<typeof createdKey>;

export const newKey = z.strictObject({ name: displayName, role });
export type NewKey = z.output<typeof newKey>;

export const keyPatch = newKey.partial();
export type KeyPatch = z.output<typeof keyPatch>;

export const permission = z
  .enum(['publish', 'read', 'inspect', 'resend', 'webhooks', 'admin', 'operate'])
  .describe(
    '`read` covers webhooks, mailboxes and the log. `inspect` is reading flows, their hooks, tables and keys.',
  );
export type Permission = z.infer<typeof permission>;

export const ownKey = z.object({
  role: z.enum([...role.options, 'operator']),
  permissions: z.array(permission),
  account: z.string().nullable().describe('Null if it spans accounts.'),
  expiresAt: instant.nullable().describe('Set for a portal link.'),
});
export type OwnKey = z.infer<typeof ownKey>;
