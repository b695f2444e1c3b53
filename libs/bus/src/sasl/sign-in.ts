import { type OAuthClient, TokenCache } from '@hookyard/oauth';
import type { KafkaConfig } from 'kafkajs';
import { mskTokenSigner } from './msk-iam.js';
import { oauthBearer } from './oauth-bearer.js';
import { requestToken } from './request-token.js';

/** How a client proves who it is by SASL. */
export type SignIn =
  | { mechanism: 'plain' | 'scram-sha-256' | 'scram-sha-512'; username: string; password: string }
  | ({ mechanism: 'oauthbearer'; extensions?: Record<string, string> } & OAuthClient)
  | { mechanism: 'aws-msk-iam'; region: string };

/** KafkaJS's options for a way to sign in. All connections that are made with them share one token. */
export function saslOptions(signIn: SignIn): KafkaConfig['sasl'] {
  if (signIn.mechanism === 'oauthbearer') {
    const tokens = new TokenCache(() => requestToken(signIn));
    return oauthBearer({ tokens, name: 'OAuth token', extensions: signIn.extensions });
  }
  if (signIn.mechanism === 'aws-msk-iam')
    return oauthBearer({ tokens: new TokenCache(mskTokenSigner(signIn.region)), name: 'AWS signature' });
  return signIn as KafkaConfig['sasl'];
}
