import {
  describeError,
  saslAuthenticateRequest,
  saslHandshakeRequest,
  type SaslUser,
  signInWithScram,
} from '../kafkajs/index.js';
import type { BrokerConnection } from './broker-connection.js';
import { WriteFailure } from './write-failure.js';

/** SCRAM's messages have a few hundred bytes. */
const MAX_MESSAGE_BYTES = 4096;
const MAX_OFFERED = 10;

export async function signIn(connection: BrokerConnection, sasl: SaslUser, timeoutMs: number): Promise<void> {
  const refusal = (reason: string): WriteFailure =>
    new WriteFailure('sign_in_failed', `Signing in to ${connection.broker} failed: ${reason}.`, true);
  const { errorCode, offered } = await connection.ask(saslHandshakeRequest(sasl.mechanism), timeoutMs);
  if (errorCode !== 0)
    throw refusal(
      offered.length === 0
        ? 'that port takes no SASL'
        : `it offers only ${offered.slice(0, MAX_OFFERED).join(', ')}`,
    );
  const say = async (bytes: Buffer): Promise<Buffer> => {
    const answer = await connection.ask(saslAuthenticateRequest(bytes), timeoutMs);
    if (answer.errorCode !== 0) throw refusal(answer.reason ?? describeError(answer.errorCode).message);
    return answer.bytes.subarray(0, MAX_MESSAGE_BYTES);
  };
  if (sasl.mechanism === 'plain') await say(Buffer.from(`\0${sasl.user}\0${sasl.password}`));
  else
    await signInWithScram(sasl, say).catch((error: unknown) => {
      throw error instanceof WriteFailure ? error : refusal((error as Error).message);
    });
}
