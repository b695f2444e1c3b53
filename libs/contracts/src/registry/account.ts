import { z } from 'zod';
import { accountId, displayName, instant } from '../api/fields.js';

export const account = z
  .object({ id: z.string(), name: z.string(), createdAt: instant })
  .meta({ id: 'Account' });
export type Account = z.infer<typeof account>;

export const newAccount = z.strictObject({ id: accountId, name: displayName.nullish() });
export type NewAccount = z.output<typeof newAccount>;

export const accountPatch = z.strictObject({ name: displayName.optional() });
export type AccountPatch = z.output<typeof accountPatch>;
