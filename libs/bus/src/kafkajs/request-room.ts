import Encoder from 'kafkajs/src/protocol/encoder.js';

/** A request's size and header take less than this. */
const ROOM_BYTES = 128;
/** A smaller body is copied in less time than a buffer of its own takes to allocate. */
const MIN_BYTES = 64 * 1024;

/** The buffers that are preceded by unused bytes, all the way to the start of their `ArrayBuffer`. */
const roomy = new WeakSet<Buffer>();

/** Joins the parts of a request's body, and leaves room before a large one for `patchRequestRoom` to use. */
export function joinWithRoom(parts: Buffer[]): Buffer {
  const size = parts.reduce((sum, { length }) => sum + length, 0);
  if (size < MIN_BYTES) return Buffer.concat(parts, size);
  const whole = Buffer.allocUnsafeSlow(ROOM_BYTES + size);
  let at = ROOM_BYTES;
  for (const part of parts) at += part.copy(whole, at);
  const body = whole.subarray(ROOM_BYTES);
  roomy.add(body);
  return body;
}

/**
 * Writes a request's header and size into the room before its body. This patch is only for speed. KafkaJS copies the body
 * after each of the two, into a zeroed buffer of up to twice its size.
 *
 * Upstream: as for `patchProduceRequest`.
 * Test: test/kafka/produce-request.test.ts
 */
export function patchRequestRoom(): void {
  const { writeEncoder } = Encoder.prototype;
  Encoder.prototype.writeEncoder = function (other) {
    const body = other.buf;
    if (!roomy.has(body) || body.byteOffset < this.offset) return writeEncoder.call(this, other);
    const joined = Buffer.from(body.buffer, body.byteOffset - this.offset, this.offset + body.length);
    this.buf.copy(joined, 0, 0, this.offset);
    roomy.add(joined);
    [this.buf, this.offset] = [joined, joined.length];
    return this;
  };
}
