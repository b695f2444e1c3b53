import { z } from 'zod';

const line = (max: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(max)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'Must be on one line, with no control characters.');
export const filledLine = (max: number): z.ZodString => line(max).min(1, 'Must not be empty.');

const basic = z.strictObject({
  type: z.literal('basic'),
  user: line(500).regex(/^[^:]*$/, 'Must not hold a colon, which separates it from the password.'),
  password: line(2000).default(''),
});

const bearer = z.strictObject({
  type: z.literal('bearer'),
  token: z
    .string()
    .trim()
    .min(1, 'Must not be empty.')
    .max(8000)
    // People paste the header's whole value.
    .overwrite((text) => text.replace(/^bearer +/i, ''))
    .regex(/^[!-~]*$/, 'Must be ASCII, with no spaces.'),
});

const oauth2 = z.strictObject({
  type: z.literal('oauth2'),
  tokenUrl: filledLine(2000),
  clientId: filledLine(500),
  clientSecret: filledLine(2000),
  scope: line(2000).nullable().default(null),
  audience: line(2000).nullable().default(null),
  clientAuth: z
    .enum(['basic', 'body'])
    .default('basic')
    .describe('Whether the id and the secret go to the token URL as Basic authentication, or in the form.'),
});

export const auth = z
  .discriminatedUnion('type', [basic, bearer, oauth2], {
    error: 'Must have the type basic, bearer or oauth2.',
  })
  .describe('How its requests authenticate.');
export type Auth = z.output<typeof auth>;
export type OAuth = z.output<typeof oauth2>;

const pem = z.string().trim().max(32_768).nullable().default(null);

export const tls = z.strictObject({
  cert: pem.describe("A client certificate in PEM, followed by any intermediate authorities'."),
  key: pem.describe("That certificate's private key, in PEM."),
  ca: pem.describe(
    "The authorities in PEM that the endpoint's certificate must come from, in place of the usual ones.",
  ),
});
export type Tls = z.output<typeof tls>;

/** The same once it is stored. It has no limit, since its line breaks have been put back. */
export const storedTls = z.object({
  cert: z.string().nullable(),
  key: z.string().nullable(),
  ca: z.string().nullable(),
});
