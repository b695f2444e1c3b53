import { Problem } from '@hookyard/contracts';
import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import type { RegistryView } from '../registry/registry-view.js';
import { Caller, type CallerRequest, hashKey, type Permission, PERMISSIONS } from './caller.js';

export const Needs = Reflector.createDecorator<Permission | 'nothing'>();

/** A revoked key or link stops working within a second, even if the view's consumer has stalled. */
export const FRESH_MS = 500;

function forbidden(role: Caller['role'], needs: Permission | undefined): Problem {
  const roles = Object.entries(PERMISSIONS).flatMap(([name, granted]) =>
    needs && granted.includes(needs) ? [name] : [],
  );
  return new Problem(
    403,
    'forbidden',
    `The ${role} role may not do this. Use a key of one of: ${roles.join(', ')}.`,
  );
}

/** Refuses every route that does not say what it needs. */
export class AccessGuard implements CanActivate {
  private readonly reflector = new Reflector();
  private readonly operatorHash: string;

  constructor(
    operatorKey: string,
    private readonly view: RegistryView,
  ) {
    this.operatorHash = hashKey(operatorKey);
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const needs = this.reflector.get<Permission | 'nothing' | undefined>(Needs, context.getHandler());
    if (needs === 'nothing') return true;
    const request = context.switchToHttp().getRequest<FastifyRequest & CallerRequest>();
    const key = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (!key)
      throw new Problem(401, 'unauthorized', 'Send an API key in the header "Authorization: Bearer <key>".');
    const account = request.headers['hookyard-account']?.toString() || undefined;
    const identify = (): Caller | Problem => this.identify(hashKey(key), account, needs);
    await this.view.follower.syncedWithin(FRESH_MS);
    let caller = identify();
    if (caller instanceof Problem) {
      // The key or the account may be a moment old.
      await this.view.sync();
      caller = identify();
    }
    if (caller instanceof Problem) throw caller;
    request.caller = caller;
    return true;
  }

  private identify(
    hash: string,
    account: string | undefined,
    needs: Permission | undefined,
  ): Caller | Problem {
    const key =
      hash === this.operatorHash ? ({ role: 'operator', account: null } as const) : this.view.keyByHash(hash);
    if (!key)
      return new Problem(401, 'unauthorized', 'This API key is not known. It may be mistyped or revoked.');
    if (!needs || !PERMISSIONS[key.role].includes(needs)) return forbidden(key.role, needs);
    const scope = key.account ?? account;
    if (account !== undefined && (account !== scope || !this.view.hasAccount(account))) {
      return Problem.notFound('account', account);
    }
    return new Caller(
      key.role === 'operator' ? 'the operator' : `the key "${key.name}" (${key.id})`,
      key.role,
      scope,
    );
  }
}
