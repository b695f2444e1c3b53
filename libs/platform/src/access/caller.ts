import { newId, type Permission, Problem, type RequestFacts, type Role } from '@hookyard/contracts';
import { Where } from '@hookyard/store';
import { createParamDecorator } from '@nestjs/common';

export const PERMISSIONS: Record<Role | 'operator', readonly Permission[]> = {
  operator: ['publish', 'read', 'resend', 'webhooks', 'admin', 'operate'],
  admin: ['publish', 'read', 'resend', 'webhooks', 'admin'],
  webhooks: ['read', 'resend', 'webhooks'],
  support: ['read', 'resend'],
  read: ['read'],
  publish: ['publish'],
};

/** The key that stands behind a caller. */
export interface Credential {
  /** Its own hash or, for a portal link, that of the key that made the link. */
  issuer: string;
  expiresAt: string | null;
}

export class Caller {
  constructor(
    /** Who did it, for histories and stories. */
    readonly actor: string,
    readonly role: Role | 'operator',
    /** The account that it is confined to. Undefined spans them all. */
    readonly scope: string | undefined,
    readonly credential: Credential,
    /** Their data is hidden from the moment of deletion, however long purging it takes. */
    private readonly deletedAccounts: ReadonlySet<string>,
  ) {}

  /** The account of a call that needs exactly one. */
  get account(): string {
    if (this.scope !== undefined) return this.scope;
    throw new Problem(
      422,
      'account_required',
      'This key spans accounts. Name one in the Hookyard-Account header.',
    );
  }

  /** A new request of this caller's to send something. */
  request(kind: RequestFacts['kind']): RequestFacts {
    const prefix = kind === 'test' ? 'test' : kind === 'reprocess' || kind === 'resend' ? 'req' : 'rpl';
    return { id: newId(prefix), kind, at: new Date().toISOString(), by: this.actor };
  }

  may(permission: Permission): boolean {
    return PERMISSIONS[this.role].includes(permission);
  }

  sees(account: string | null): boolean {
    return this.scope === undefined ? !this.deletedAccounts.has(account ?? '') : this.scope === account;
  }

  /** The start of a query's conditions: the rows that it sees, by the column that holds their account. */
  where(column = 'account'): Where {
    if (this.scope !== undefined || this.deletedAccounts.size === 0)
      return new Where().given(`${column} = ?`, this.scope);
    return new Where().given(`${column} is null or ${column} <> all (?)`, [...this.deletedAccounts]);
  }
}

export interface CallerRequest {
  caller: Caller;
}

export const Who = createParamDecorator(
  (_, context) => context.switchToHttp().getRequest<CallerRequest>().caller,
);
