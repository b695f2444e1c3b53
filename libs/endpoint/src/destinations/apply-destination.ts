import { type DestinationSettings, MASK, Problem, type WebhookSecrets } from '@hookyard/contracts';
import { type KeptSecret, resolveSecret } from '../masking/mask.js';
import { rulesOf, secretsOf } from './rules.js';

export function maskedDestination(to: DestinationSettings): DestinationSettings {
  return rulesOf(to).withSecrets(to, () => MASK);
}

/** The destination after a change, in which a mask stands for the stored secret. It also lists the secrets that were kept. */
export function applyDestination(
  stored: DestinationSettings | undefined,
  given: DestinationSettings | null | undefined,
  beside: Pick<WebhookSecrets, 'headers' | 'auth' | 'tls'>,
): { destination: DestinationSettings | undefined; kept: KeptSecret[] } {
  const wanted = given === undefined ? stored && maskedDestination(stored) : given;
  const kept: KeptSecret[] = [];
  if (!wanted) return { destination: undefined, kept };
  if (beside.auth)
    throw Problem.field('/auth', 'Only a webhook with a URL takes this authentication. Remove it.');
  const rules = rulesOf(wanted);
  const secrets = secretsOf(stored?.type === wanted.type ? stored : undefined);
  const destination = rules.withSecrets(rules.checked(wanted, beside), (text, field) => {
    if (text === MASK) kept.push(field);
    return resolveSecret(text, secrets.get(field.pointer), field.pointer);
  });
  return { destination, kept };
}
