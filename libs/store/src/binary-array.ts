/** Postgres stores a time as microseconds since this moment. */
const EPOCH = Date.UTC(2000, 0);
const HEADER_BYTES = 20;
/** Up to this length, copying text in a loop is quicker than a call into Node. */
const SHORT = 48;

interface BinaryType<Value> {
  oid: number;
  maxBytes: (value: Value) => number;
  /** Returns how many bytes it wrote. */
  write: (array: Buffer, value: Value, at: number) => number;
}

function writeText(array: Buffer, text: string, at: number): number {
  if (text.length > SHORT) return array.write(text, at);
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x7f) return array.write(text, at);
    array[at + index] = code;
  }
  return text.length;
}

function arrayOf<Value>({ oid, maxBytes, write }: BinaryType<Value>): (values: unknown[]) => Buffer {
  return (given) => {
    const values = given as (Value | null | undefined)[];
    let size = HEADER_BYTES;
    for (const value of values) size += 4 + (value ? maxBytes(value) : 0);
    const array = Buffer.allocUnsafe(size);
    let at = 0;
    const [dimensions, hasNulls, firstIndex] = [1, 1, 1];
    for (const field of [dimensions, hasNulls, oid, values.length, firstIndex])
      at = array.writeInt32BE(field, at);
    for (const value of values) {
      const length = value === null || value === undefined ? -1 : write(array, value, at + 4);
      at = array.writeInt32BE(length, at) + Math.max(length, 0);
    }
    return array.subarray(0, at);
  };
}

let [lastTime, lastMicroseconds] = ['', 0n];

/**
 * Writers of arrays in Postgres's binary format. The text format is slow for Node to escape, and slower for Postgres to
 * parse.
 */
export const binaryArrays = {
  text: arrayOf<string>({
    oid: 25,
    maxBytes: (text) => (text.length > SHORT ? Buffer.byteLength(text) : text.length * 3),
    write: writeText,
  }),
  bytea: arrayOf<Buffer>({
    oid: 17,
    maxBytes: (bytes) => bytes.length,
    write: (array, bytes, at) => (array.set(bytes, at), bytes.length),
  }),
  uuid: arrayOf<string>({
    oid: 2950,
    maxBytes: (hex) => hex.length >> 1,
    write: (array, hex, at) => array.write(hex, at, 'hex'),
  }),
  timestamptz: arrayOf<string>({
    oid: 1184,
    maxBytes: () => 8,
    write(array, time, at) {
      // Neighbouring rows of a batch mostly have the same time, so the last conversion is kept.
      if (time !== lastTime) [lastTime, lastMicroseconds] = [time, BigInt(Date.parse(time) - EPOCH) * 1000n];
      return array.writeBigInt64BE(lastMicroseconds, at) - at;
    },
  }),
};
