import { kafkaAccess } from './kafka-settings.js';
import { readSettings } from './settings.js';

const IAM = { KAFKA_SASL_MECHANISM: 'aws-msk-iam', KAFKA_BROKERS: 'kafka.test:9098' };
const OAUTH = {
  KAFKA_SASL_MECHANISM: 'oauthbearer',
  KAFKA_SASL_OAUTH_TOKEN_URL: 'https://login.test/token',
  KAFKA_SASL_OAUTH_CLIENT_ID: 'id',
  KAFKA_SASL_OAUTH_CLIENT_SECRET: 'secret',
};

test.each([
  [{ KAFKA_BROKERS: 'b-1.main.abc123.c2.kafka.eu-west-1.amazonaws.com:9098' }, 'eu-west-1'],
  [{ KAFKA_BROKERS: 'boot-abc.c1.kafka-serverless.us-east-2.amazonaws.com:9098' }, 'us-east-2'],
  [{ KAFKA_BROKERS: 'b-1.a.b.c2.kafka.cn-north-1.amazonaws.com.cn:9098' }, 'cn-north-1'],
  [{ KAFKA_SASL_AWS_REGION: 'us-gov-west-1' }, 'us-gov-west-1'],
  [{}, 'ap-south-1'],
])('IAM with %j signs for %s, over TLS', (env, region) => {
  const { sasl, ssl } = kafkaAccess(readSettings({ ...IAM, AWS_REGION: 'ap-south-1', ...env }));
  expect([sasl, ssl]).toEqual([{ mechanism: 'aws-msk-iam', region }, { rejectUnauthorized: true }]);
});

test.each([
  [IAM, 'KAFKA_SASL_AWS_REGION is needed, since neither KAFKA_BROKERS nor AWS_REGION names a region.'],
  [
    { ...OAUTH, KAFKA_SASL_OAUTH_CLIENT_ID: '' },
    'KAFKA_SASL_OAUTH_CLIENT_ID is needed with KAFKA_SASL_MECHANISM.',
  ],
  [{ ...OAUTH, KAFKA_SASL_MECHANISM: '' }, 'KAFKA_SASL_MECHANISM is needed with KAFKA_SASL_OAUTH_TOKEN_URL.'],
  [
    { ...OAUTH, KAFKA_SASL_PASSWORD: 'x' },
    'KAFKA_SASL_PASSWORD is not used with KAFKA_SASL_MECHANISM=oauthbearer. Unset it, or choose another mechanism.',
  ],
  [
    { ...OAUTH, KAFKA_SASL_OAUTH_TOKEN_URL: 'https://id:secret@login.test' },
    'KAFKA_SASL_OAUTH_TOKEN_URL must not hold a user or a password.',
  ],
  [
    { ...OAUTH, KAFKA_SASL_OAUTH_EXTENSIONS: 'lkc-1' },
    'KAFKA_SASL_OAUTH_EXTENSIONS must be a list of name=value, such as logicalCluster=lkc-abc123.',
  ],
])('%j is refused', (env, message) => {
  expect(() => readSettings(env)).toThrow(new Error(message));
});
