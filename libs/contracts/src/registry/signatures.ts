import { z } from 'zod';

const hmac = z.strictObject({
  scheme: z.literal('hmac'),
  header: z
    .string('The hmac scheme needs the name of the header that is to hold the signature.')
    .trim()
    .regex(/^[\w-]{1,128}$/, 'Must be the name of a header, such as X-Signature.'),
  hash: z.enum(['sha1', 'sha256', 'sha512']).default('sha256'),
  encoding: z.enum(['hex', 'base64']).default('hex'),
  prefix: z
    .string()
    .regex(/^(?! )[ -~]{0,50}$/, 'Must be at most 50 ASCII characters, such as sha256=.')
    .default('')
    .describe('What stands before the signature in the header.'),
});

const named = z.strictObject({ scheme: z.enum(['standard', 'svix', 'ed25519', 'stripe', 'github']) });

const signature = z.discriminatedUnion('scheme', [named, hmac], {
  error: 'Must have the scheme standard, svix, ed25519, stripe, github or hmac.',
});
export type Signature = z.output<typeof signature>;

export const signatures = z
  .array(signature)
  .min(1, 'Choose at least one signature.')
  .max(8)
  .describe('How each request is signed. Each scheme sets headers of its own.');

export const DEFAULT_SIGNATURES: Signature[] = [{ scheme: 'standard' }];

export const signingSecret = z
  .string()
  .trim()
  .max(1000)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'Must be on one line, with no control characters.')
  .describe('Your own signing secret. What follows whsec_ is base64, and any other is taken as its text.');

/** What signs a webhook's requests, now or during a rotation's overlap. */
export interface SigningKey {
  secret: string;
  /** The private key of `ed25519`, in base64. It is made when a webhook first needs one, unless the secret is such a key. */
  seed?: string;
}
