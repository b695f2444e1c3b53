/** About what a key, a slice and their entry take on the heap. */
const ENTRY_BYTES = 300;

/**
 * Keeps the latest events' data by its place. The data is a slice of a Kafka fetch, and a slice keeps its whole fetch in
 * memory, so the cache counts whole fetches against its limit and drops the oldest one at a time.
 */
export class DataCache {
  private readonly byPlace = new Map<string, Buffer>();
  private readonly placesByFetch = new Map<ArrayBufferLike, string[]>();
  private bytes = 0;

  constructor(private readonly maxBytes: number) {}

  get(place: string): Buffer | undefined {
    return this.byPlace.get(place);
  }

  add(place: string, data: Buffer): void {
    if (this.byPlace.has(place)) return;
    this.byPlace.set(place, data);
    this.bytes += ENTRY_BYTES;
    if (this.placesByFetch.get(data.buffer)?.push(place) === undefined) {
      this.placesByFetch.set(data.buffer, [place]);
      this.bytes += data.buffer.byteLength;
    }
    if (this.bytes > this.maxBytes) this.shrink();
  }

  private shrink(): void {
    for (const [fetch, places] of this.placesByFetch) {
      if (this.bytes <= this.maxBytes) return;
      for (const place of places) this.byPlace.delete(place);
      this.placesByFetch.delete(fetch);
      this.bytes -= fetch.byteLength + places.length * ENTRY_BYTES;
    }
  }
}
