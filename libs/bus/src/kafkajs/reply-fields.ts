/** Reads the fields of a reply in order. No length in the reply can make it go back, or past the end. */
export class ReplyFields {
  private at = 0;

  constructor(private readonly reply: Buffer) {}

  take(length: number): Buffer {
    return this.reply.subarray(this.advance(length), this.at);
  }

  int16(): number {
    return this.reply.readInt16BE(this.advance(2));
  }

  int32(): number {
    return this.reply.readInt32BE(this.advance(4));
  }

  int64(): bigint {
    return this.reply.readBigInt64BE(this.advance(8));
  }

  text(): string | null {
    const length = this.int16();
    return length === -1 ? null : this.take(length).toString();
  }

  /** `item` must read at least one field, so that a false count ends with the reply. */
  array<Item>(item: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.int32(); left > 0; left--) items.push(item());
    return items;
  }

  private advance(length: number): number {
    if (length < 0 || this.at + length > this.reply.length) throw new RangeError('The reply is cut short.');
    return (this.at += length) - length;
  }
}
