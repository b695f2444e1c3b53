// A real OAuth authorization server on loopback. It prints a line for each token that it grants.
import { generateKeyPairSync } from 'node:crypto';
import Provider from 'oidc-provider';

const [port, secret] = process.argv.slice(2);
const issuer = `http://127.0.0.1:${port}`;
const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });

/** The clients' ids, with the audience of each one's tokens and the seconds that they live. */
const CLIENTS = { lasting: ['kafka', 3600], brief: ['kafka', 13], stranger: ['another-service', 3600] };

const provider = new Provider(issuer, {
  jwks: { keys: [{ ...privateKey.export({ format: 'jwk' }), kid: 'one', alg: 'RS256' }] },
  scopes: ['kafka', 'billing'],
  clients: Object.keys(CLIENTS).map((id) => ({
    client_id: id,
    client_secret: secret,
    grant_types: ['client_credentials'],
    response_types: [],
    scope: 'kafka',
  })),
  ttl: { ClientCredentials: (_context, _token, { clientId }) => CLIENTS[clientId][1] },
  features: {
    devInteractions: { enabled: false },
    clientCredentials: { enabled: true },
    resourceIndicators: {
      defaultResource: () => 'urn:kafka',
      getResourceServerInfo: (_context, _resource, { clientId }) => ({
        scope: 'kafka',
        audience: CLIENTS[clientId][0],
        accessTokenFormat: 'jwt',
      }),
    },
  },
});
provider.on('grant.success', ({ oidc }) => console.log(`granted ${oidc.client.clientId}`));
provider.listen(Number(port), '127.0.0.1', () => console.log(`The issuer is ready at ${issuer}`));
