/** Different for every event, and spelled in ways that parsing and writing it again would change. */
export function dataOf(stream, n) {
  return `{"stream":"${stream}","n":${n}, "id":9007199254740995,"2":7.0,"1":1e3,"note":"Zoë 😀 ${'x'.repeat(n % 700)}"}`;
}

/** What producers offered, what Hookyard acknowledged, and what reached the endpoints. An event's name is `<stream>-<n>`. */
export class Ledger {
  /** Each name's data. */
  offered = new Map();
  acknowledged = new Set();
  /** Every request, in order: `{ name, id, body, signed, status }`. */
  arrivals = [];
  /** The names that an endpoint has answered 200. */
  delivered = new Set();
  /** How callers were turned away: a status, or a connection's error. */
  refusals = [];
  mailed = 0;
  #counts = new Map();

  offer(stream) {
    const n = this.#counts.get(stream) ?? 0;
    this.#counts.set(stream, n + 1);
    const event = { name: `${stream}-${n}`, data: dataOf(stream, n) };
    this.offered.set(event.name, event.data);
    return event;
  }

  acknowledge(events) {
    for (const { name } of events) this.acknowledged.add(name);
  }

  arrive(arrival) {
    this.arrivals.push(arrival);
    if (arrival.status === 200) this.delivered.add(arrival.name);
  }

  /** The acknowledged names of these streams, in the order of their acknowledgement. */
  of(...streams) {
    return [...this.acknowledged].filter((name) => streams.includes(name.slice(0, name.indexOf('-'))));
  }
}

/** The streams whose events go to endpoints. The others are `hook`, `template` and `mailbox`. */
export const SENT = ['http', 'batch', 'kafka', 'ordered'];
