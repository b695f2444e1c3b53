import type { AuthenticationProviderArgs, Mechanism } from 'kafkajs';
import type { TokenCache } from '@hookyard/oauth';

const SEPARATOR = '\x01';
/** KafkaJS passes SASL messages with their length before them. */
const LENGTH_BYTES = 4;

export interface Bearer {
  tokens: TokenCache;
  /** What a refusal calls the token. */
  name: string;
  extensions?: Record<string, string>;
}

/** KafkaJS retries every error that does not say otherwise. It would then report the broker's SASL state, not the cause. */
function final(message: string): Error {
  return Object.assign(new Error(message), { retriable: false });
}

async function exchange({ saslAuthenticate }: AuthenticationProviderArgs, message: string): Promise<string> {
  const bytes = Buffer.concat([Buffer.alloc(LENGTH_BYTES), Buffer.from(message)]);
  bytes.writeInt32BE(bytes.length - LENGTH_BYTES);
  const answer = await saslAuthenticate({
    request: { encode: () => bytes },
    response: { decode: (raw) => raw, parse: (raw) => raw.toString('utf8', LENGTH_BYTES) },
  });
  return answer ?? '';
}

async function signIn(connection: AuthenticationProviderArgs, bearer: Bearer): Promise<void> {
  const { tokens, name, extensions = {} } = bearer;
  const token = await tokens.get().catch((error: unknown) => {
    throw final((error as Error).message);
  });
  const pairs = Object.entries(extensions).map(([key, value]) => `${key}=${value}`);
  let refusal: string;
  try {
    refusal = await exchange(
      connection,
      ['n,,', `auth=Bearer ${token.value}`, ...pairs, '', ''].join(SEPARATOR),
    );
    if (refusal === '') return;
    // The client acknowledges a refusal, and the broker then fails the exchange and closes the connection.
    await exchange(connection, SEPARATOR).catch(() => undefined);
  } catch (error) {
    if ((error as { type?: string }).type !== 'SASL_AUTHENTICATION_FAILED') throw error;
    refusal = (error as Error).message;
  }
  tokens.drop(token);
  throw final(`the broker refused the ${name}: ${refusal.replaceAll(token.value, '***')}`);
}

/**
 * SASL OAUTHBEARER, as in RFC 7628. KafkaJS's own mechanism does not read the broker's answer, so it takes a refused token
 * for an accepted one and reports only that the next request failed.
 */
export function oauthBearer(bearer: Bearer): Mechanism {
  return {
    mechanism: 'oauthbearer',
    authenticationProvider: (connection) => ({ authenticate: () => signIn(connection, bearer) }),
  };
}
