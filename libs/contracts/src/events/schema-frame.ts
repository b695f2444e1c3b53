/** The frames that schema registries' serializers put before a record's JSON. No JSON starts with any of these bytes. */
const FRAMES = [
  // Confluent's has a schema's four-byte id.
  { opening: [0], bytes: 5 },
  // Confluent's second version has a 16-byte GUID.
  { opening: [1], bytes: 17 },
  // AWS Glue's has a byte for its compression, of which 0 is none, and a 16-byte UUID.
  { opening: [3, 0], bytes: 18 },
];

/** A Kafka record's value without a schema registry's frame. It shares the value's memory. */
export function withoutSchemaFrame(value: Buffer): Buffer {
  for (const { opening, bytes } of FRAMES)
    if (value.length > bytes && opening.every((byte, at) => value[at] === byte)) return value.subarray(bytes);
  return value;
}
