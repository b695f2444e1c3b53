import { Outage, SqlMistake } from '@hookyard/contracts';
import { StartError } from '../process/lifetime.js';

const CERTIFICATE = /certificate|altnames/i;
const OWN_THE_DATABASE = 'The user in DATABASE_URL must own the database, or have CREATE on it.';

/** Patterns of a server's error message, each with its remedy. The first pattern that matches is used. */
const REMEDIES: Record<Outage['server'], [RegExp, string][]> = {
  Kafka: [
    [
      /token URL cannot be reached.*(certificate|altnames)/i,
      "Set NODE_EXTRA_CA_CERTS to the authority of that server's certificate, which must cover the host in KAFKA_SASL_OAUTH_TOKEN_URL.",
    ],
    [
      /token URL cannot be reached|token URL answered (5\d\d|429)/,
      'Check KAFKA_SASL_OAUTH_TOKEN_URL, and that the server runs.',
    ],
    [
      /token URL answered \d+ invalid_(scope|target|resource|request)/,
      'Check KAFKA_SASL_OAUTH_SCOPE and KAFKA_SASL_OAUTH_AUDIENCE.',
    ],
    [
      /token URL answered 40[013]/,
      'Check KAFKA_SASL_OAUTH_CLIENT_ID and KAFKA_SASL_OAUTH_CLIENT_SECRET, and that this client may use the client credentials grant with HTTP Basic authentication.',
    ],
    [/token URL answered/, "Set KAFKA_SASL_OAUTH_TOKEN_URL to the issuer's token endpoint."],
    [
      /refused the OAuth token/,
      'Check KAFKA_SASL_OAUTH_SCOPE, KAFKA_SASL_OAUTH_AUDIENCE and KAFKA_SASL_OAUTH_EXTENSIONS, and that the broker trusts the issuer at KAFKA_SASL_OAUTH_TOKEN_URL.',
    ],
    [
      /no AWS credentials/,
      'Give this machine or container an IAM role, or set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.',
    ],
    [
      /refused the AWS signature/,
      "Check the AWS credentials, that their policy allows kafka-cluster:Connect, and that KAFKA_SASL_AWS_REGION is the cluster's region.",
    ],
    [/not support the requested SASL/i, 'Set KAFKA_SASL_MECHANISM to one that the broker offers.'],
    [
      /current SASL state/i,
      'That listener takes no SASL. Unset KAFKA_SASL_MECHANISM, or check KAFKA_BROKERS.',
    ],
    [/SASL|authentication/i, 'Check KAFKA_SASL_USERNAME and KAFKA_SASL_PASSWORD.'],
    [
      /alert (bad certificate|certificate|unknown ca)/,
      'Set KAFKA_TLS_CERT_FILE and KAFKA_TLS_KEY_FILE to a client certificate that the broker trusts.',
    ],
    [
      CERTIFICATE,
      "Set KAFKA_TLS_CA_FILE to the authority of the broker's certificate, which must cover the names in KAFKA_BROKERS.",
    ],
    [
      /not authorized|authorization/i,
      'Grant the Kafka user what docs/deployment.md lists, or check HOOKYARD_TOPIC_PREFIX.',
    ],
    [/ECONNREFUSED|ENOTFOUND|EAI_AGAIN/, 'Check KAFKA_BROKERS, and that the server runs.'],
    [/./, 'Check KAFKA_BROKERS, and that KAFKA_TLS and KAFKA_SASL_MECHANISM are what that listener expects.'],
  ],
  Postgres: [
    [/disk is full/, 'Give it more space.'],
    [/takes no writes/, 'Point DATABASE_URL at the primary, and check default_transaction_read_only.'],
    [
      /pooler shares/,
      'Set pool_mode = session for this database in the pooler, or point DATABASE_URL past it.',
    ],
    [/gave it no session/, "Raise the pooler's pool_size: each service opens up to 8 connections."],
    [/ENOENT|EACCES|EISDIR/, 'Check the files that DATABASE_URL names.'],
    [/database ".*" does not exist/, 'Create that database, or name another in DATABASE_URL.'],
    [
      CERTIFICATE,
      "Add sslrootcert=<file> to DATABASE_URL, with the authority of the server's certificate, which must cover its host.",
    ],
    [/no encryption|SSL off/i, 'Add sslmode=verify-full to DATABASE_URL.'],
    [/does not support SSL/i, 'Turn TLS on at the server, or take sslmode out of DATABASE_URL.'],
    [
      /password/i,
      'Check the user and password in DATABASE_URL. Percent-encode what is not a letter or a digit.',
    ],
    [/permission denied/i, OWN_THE_DATABASE],
    [/./, 'Check DATABASE_URL, and that the server runs.'],
  ],
};

const INSUFFICIENT_PRIVILEGE = '42501';

function remedyFor(error: Outage | SqlMistake): string {
  if (error instanceof Outage)
    return REMEDIES[error.server].find(([pattern]) => pattern.test(error.message))?.[1] ?? '';
  return error.statement?.sqlState === INSUFFICIENT_PRIVILEGE
    ? OWN_THE_DATABASE
    : "Undo any change that was made to Hookyard's schemas by hand, and check that no later version of Hookyard has used this database.";
}

/** Turns an outage or a SQL mistake at the start into a message that says what to mend. Other errors pass unchanged. */
export function withRemedy(error: unknown): never {
  if (!(error instanceof Outage || error instanceof SqlMistake)) throw error;
  throw new StartError(`${error.message.replace(/[.\s]+$/, '')}. ${remedyFor(error)}`);
}
