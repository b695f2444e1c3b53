import { Kafka, logLevel } from 'kafkajs';

/**
 * How a port of a broker on this machine treats a client with this password, or with none. It asks for the topics, which
 * a controller's port refuses even once it has let the client in.
 */
export async function admissionAt(port, password = undefined) {
  const admin = new Kafka({
    brokers: [`127.0.0.1:${port}`],
    sasl: password && { mechanism: 'plain', username: 'hookyard', password },
    logLevel: logLevel.NOTHING,
    connectionTimeout: 10_000,
    retry: { retries: 0 },
  }).admin();
  try {
    await admin.connect();
    await admin.listTopics();
    return 'admitted';
  } catch (error) {
    if (/Invalid username or password/.test(error.message)) return 'wrong password';
    if (/Closed connection/.test(error.message)) return 'turned away';
    throw error;
  } finally {
    await admin.disconnect();
  }
}
