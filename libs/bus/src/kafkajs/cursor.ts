/** The result is exact up to 2^53, which no offset or time reaches. */
export function readInt64(buffer: Buffer, at: number): number {
  return buffer.readInt32BE(at) * 2 ** 32 + buffer.readUInt32BE(at + 4);
}

/** Reads the types of Kafka's protocol from a buffer, one after another. Reading past its end throws. */
export class Cursor {
  private at = 0;

  constructor(private readonly buffer: Buffer) {}

  skip(bytes: number): this {
    this.at += bytes;
    return this;
  }

  int16(): number {
    return this.buffer.readInt16BE((this.at += 2) - 2);
  }

  int32(): number {
    return this.buffer.readInt32BE((this.at += 4) - 4);
  }

  int64(): number {
    return readInt64(this.buffer, (this.at += 8) - 8);
  }

  /** Reads a zigzag varint or varlong. */
  varint(): number {
    let [value, scale, byte] = [0, 1, 0x80];
    for (; byte >= 0x80; scale *= 0x80) value += ((byte = this.buffer.readUInt8(this.at++)) & 0x7f) * scale;
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  /** A negative length stands for null. */
  bytes(length: number): Buffer | null {
    if (length < 0) return null;
    if (this.at + length > this.buffer.length) throw new RangeError('Kafka sent fewer bytes than it said.');
    return this.buffer.subarray(this.at, (this.at += length));
  }

  list<Item>(read: () => Item, count = this.int32()): Item[] {
    const items: Item[] = [];
    while (items.length < count) items.push(read());
    return items;
  }
}
