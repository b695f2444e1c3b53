import type { AccountLimits } from '@hookyard/contracts';
import type { Hookyard } from '@hookyard/sdk';
import type { Change } from './change.js';

/** Any key can apply a file whose limits are those in force. Only the operator's can change them. */
export async function planLimits(api: Hookyard, id: string, limits: AccountLimits): Promise<Change> {
  const existing = (await api.get('/v1/accounts/{id}', { path: { id } })).limits;
  const fields = (Object.keys(limits) as (keyof AccountLimits)[]).filter(
    (name) => limits[name] !== existing[name],
  );
  return {
    action: fields.length > 0 ? 'change' : 'none',
    kind: 'account',
    name: id,
    fields: fields.map((name) => `limits.${name}`),
    make: () => api.patch('/v1/accounts/{id}', { path: { id }, body: { limits } }),
  };
}
