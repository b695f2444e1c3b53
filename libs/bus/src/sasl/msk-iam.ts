import type { Token } from '@hookyard/oauth';

/**
 * MSK refuses a connection that signs in again under another name, and AWS's SDK would give each session of a web
 * identity's role a new one.
 */
const ROLE_SESSION_NAME = 'hookyard';

async function loadSigner(region: string): Promise<() => Promise<Token>> {
  const [{ defaultProvider }, { generateAuthTokenFromCredentialsProvider }] = await Promise.all([
    import('@aws-sdk/credential-provider-node'),
    import('aws-msk-iam-sasl-signer-js'),
  ]);
  const findCredentials = defaultProvider({
    roleSessionName: process.env.AWS_ROLE_SESSION_NAME ?? ROLE_SESSION_NAME,
    clientConfig: { region },
  });
  return async () => {
    // The signer is not told when the credentials end, since it would then write a fraction into `X-Amz-Expires`.
    const { expiration, ...credentials } = await findCredentials().catch((error: unknown) => {
      throw new Error(`no AWS credentials were found: ${(error as Error).message}`);
    });
    const { token, expiryTime } = await generateAuthTokenFromCredentialsProvider({
      region,
      awsCredentialsProvider: () => Promise.resolve(credentials),
    });
    return { value: token, expiresAt: Math.min(expiryTime, expiration?.getTime() ?? Infinity) };
  };
}

/** Makes a function that signs tokens for Amazon MSK with AWS's standard credentials. Its first call loads AWS's packages. */
export function mskTokenSigner(region: string): () => Promise<Token> {
  let loading: ReturnType<typeof loadSigner> | undefined;
  return async () => (await (loading ??= loadSigner(region)))();
}
