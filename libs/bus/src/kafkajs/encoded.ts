/** What a request's `encode` returns. KafkaJS takes it for its own `Encoder`: it checks `buf`, and sends `buffer`. */
export interface Encoded {
  buffer: Buffer;
  buf: Buffer;
}

export function encoded(bytes: Buffer): Encoded {
  return { buffer: bytes, buf: bytes };
}
