import { type CanActivate, UnauthorizedException } from '@nestjs/common';
import { type ReceivedHeaders, VerificationError, verify } from '../index.js';

type Secret = string | readonly string[];

/**
 * A guard that answers 401 unless the request is signed with the secret. If `secret` is a function, it is called for
 * each request.
 */
export function signedBy(secret: Secret | (() => Secret)): CanActivate {
  return {
    canActivate(context) {
      const { headers, rawBody } = context
        .switchToHttp()
        .getRequest<{ headers: ReceivedHeaders; rawBody?: Buffer }>();
      if (!rawBody)
        throw new UnauthorizedException(
          'There are no bytes to verify. The body is not JSON, or the application lacks rawBody: true.',
        );
      try {
        verify(typeof secret === 'function' ? secret() : secret, headers, rawBody);
        return true;
      } catch (error) {
        throw error instanceof VerificationError ? new UnauthorizedException(error.message) : error;
      }
    },
  };
}
