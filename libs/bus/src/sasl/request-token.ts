import { type OAuthClient, type Token, tokenIn, tokenRequestOf } from '@hookyard/oauth';

const DEADLINE_MS = 8000;

async function post(client: OAuthClient): Promise<{ status: number; body: string }> {
  try {
    const response = await fetch(client.tokenUrl, {
      method: 'POST',
      ...tokenRequestOf(client),
      redirect: 'manual',
      signal: AbortSignal.timeout(DEADLINE_MS),
    });
    return { status: response.status, body: await response.text() };
  } catch (error) {
    const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    throw new Error(`the OAuth token URL cannot be reached: ${message || String(code)}`, { cause: error });
  }
}

/** Gets a token by OAuth's client credentials grant. No error's message holds the secret or a token. */
export async function requestToken(client: OAuthClient): Promise<Token> {
  const askedAt = Date.now();
  return tokenIn(await post(client), client, askedAt);
}
