import { pointerTo, Problem, type Signature } from '@hookyard/contracts';
import { SET_BY_HOOKYARD } from '../headers/parse-headers.js';
import { headerNamesOf } from '../signing/signer.js';

const HAS_ANOTHER_USE = /^(content-type|user-agent|traceparent)$/i;

/** Refuses signatures of which two would set one header, or which would set one that the request has for another purpose. */
export function checkSignatures(signatures: Signature[], ownHeaders: string[]): void {
  const own = new Set(ownHeaders.map((name) => name.toLowerCase()));
  const taken = new Set<string>();
  for (const [index, signature] of signatures.entries()) {
    const isHmac = signature.scheme === 'hmac';
    const refuse = (detail: string): Problem =>
      Problem.field(pointerTo(['signatures', index, isHmac ? 'header' : 'scheme']), detail);
    if (!isHmac && signatures.findIndex(({ scheme }) => scheme === signature.scheme) < index)
      throw refuse(`The scheme ${signature.scheme} is in the list twice.`);
    for (const name of headerNamesOf(signature)) {
      const lower = name.toLowerCase();
      if (isHmac && (SET_BY_HOOKYARD.test(name) || HAS_ANOTHER_USE.test(name)))
        throw refuse(`The header ${name} has another use. Choose another name.`);
      if (own.has(lower))
        throw refuse(
          `This signature goes in ${name}, which the webhook's headers or authentication set too. Remove one of them.`,
        );
      // The standard and ed25519 schemes share their header, which holds a list.
      if (taken.has(lower) && lower !== 'webhook-signature')
        throw refuse(`Two signatures would go in ${name}.`);
      taken.add(lower);
    }
  }
}
