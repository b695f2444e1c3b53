import { type Permission, Problem } from '@hookyard/contracts';
import { FRESH_MS, type RegistryView } from '@hookyard/views';
import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { Caller, type CallerRequest, PERMISSIONS } from './caller.js';
import type { Identities } from './identities.js';
import type { RateLimit } from './rate-limit.js';

export type Need = Permission | 'any key';

export const Needs = Reflector.createDecorator<Need | 'nothing'>();

export function rolesWith(needs: Need | undefined): string[] {
  return Object.entries(PERMISSIONS).flatMap(([role, granted]) =>
    needs === 'any key' || (needs && granted.includes(needs)) ? [role] : [],
  );
}

export function bearerOf({ headers }: FastifyRequest): string {
  const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
  if (token) return token;
  throw new Problem(401, 'unauthorized', 'Send an API key in the header "Authorization: Bearer <key>".');
}

function changesKeys({ method, routeOptions }: FastifyRequest): boolean {
  return method !== 'GET' && method !== 'HEAD' && routeOptions.url?.startsWith('/v1/keys') === true;
}

/** Checks each request's key against the permission that its route declares. A route that declares none is refused. */
export class AccessGuard implements CanActivate {
  private readonly reflector = new Reflector();

  constructor(
    private readonly identities: Identities,
    private readonly view: RegistryView,
    private readonly rate: RateLimit,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const needs = this.reflector.get<Need | 'nothing' | undefined>(Needs, context.getHandler());
    if (needs !== 'nothing') {
      const request = context.switchToHttp().getRequest<FastifyRequest & CallerRequest>();
      request.caller = await this.admit(request, needs);
    }
    return true;
  }

  async admit(request: FastifyRequest, needs: Need | undefined): Promise<Caller> {
    const token = bearerOf(request);
    const account = request.headers['hookyard-account']?.toString() || undefined;
    await this.view.follower.syncedWithin(FRESH_MS);
    let caller = this.identify(token, account, needs);
    // The view may lag. It may not yet have a new key or account, and a read must not show what was just deleted.
    if (caller instanceof Problem || request.method === 'GET') {
      await this.view.sync();
      caller = this.identify(token, account, needs);
    }
    if (caller instanceof Problem) throw caller;
    // A key made by a portal link would outlive the link.
    if (caller.credential.expiresAt !== null && changesKeys(request))
      throw new Problem(
        403,
        'forbidden',
        'A portal link may not make, change or revoke keys. Use an admin key.',
      );
    if (caller.scope !== undefined) this.rate.admit(caller.scope);
    return caller;
  }

  private identify(token: string, account: string | undefined, needs: Need | undefined): Caller | Problem {
    const identity = this.identities.of(token);
    if (identity instanceof Problem) return identity;
    const { actor, role, credential } = identity;
    if (needs !== 'any key' && !(needs && PERMISSIONS[role].includes(needs)))
      return new Problem(
        403,
        'forbidden',
        `The ${role} role may not do this. Use a key of one of: ${rolesWith(needs).join(', ')}.`,
      );
    const scope = identity.account ?? account;
    if (account !== undefined && (account !== scope || !this.view.hasAccount(account)))
      return Problem.notFound('account', account);
    return new Caller(actor, role, scope, credential, this.view.erasures.deletedAccounts);
  }
}
