import type { Schemas } from '@hookyard/sdk/client';

export type Signature = Schemas['Webhook']['signatures'][number];

/** The schemes that take no settings, each with what a receiver sees of it. */
export const SCHEMES = {
  standard: { label: 'Standard Webhooks', hint: 'In webhook-signature.' },
  svix: { label: 'Svix', hint: 'The same, in svix-signature.' },
  ed25519: { label: 'Ed25519', hint: 'Standard Webhooks with a public key, in webhook-signature.' },
  stripe: { label: 'Stripe', hint: 'In Stripe-Signature.' },
  github: { label: 'GitHub', hint: 'In X-Hub-Signature-256.' },
};

export function describeSignatures(signatures: Signature[]): string {
  return signatures
    .map((each) => (each.scheme === 'hmac' ? `HMAC in ${each.header}` : SCHEMES[each.scheme].label))
    .join(', ');
}
