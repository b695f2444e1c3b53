import { Problem, type Step, type Verify } from '@hookyard/contracts';
import { resolveSecret } from '@hookyard/endpoint';
import { stringify } from '@hookyard/json';
import { checkExpression } from '@hookyard/transform';

/** Checks the steps' expressions, and returns the steps as they are stored: JSON text, which keeps the digits in their conditions. */
export async function serializeSteps(steps: Step[], account: string): Promise<string> {
  for (const [index, step] of steps.entries()) {
    const fault = step.type === 'compute' && (await checkExpression(step.expression, account));
    if (fault) throw Problem.field(`/steps/${index}/expression`, fault);
  }
  return stringify(steps);
}

/** Checks a flow's `verify`. A secret that is just the mask stands for the stored secret. */
export function resolveVerify(given: Verify, stored: Verify | null): Verify {
  const secret = resolveSecret(given.secret, stored?.secret, '/verify/secret');
  const refuse = (detail: string): Problem => Problem.field('/verify/secret', detail);
  if (given.scheme === 'basic' && !secret.includes(':'))
    throw refuse('For the basic scheme, this is user:password.');
  if (given.scheme === 'standard-webhooks' && !/^(whsec_)?[A-Za-z0-9+/]{8,}={0,2}$/.test(secret)) {
    throw refuse('A Standard Webhooks secret is whsec_ followed by base64.');
  }
  return { ...given, secret };
}
