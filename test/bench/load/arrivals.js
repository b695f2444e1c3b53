import { isDeepStrictEqual } from 'node:util';
import { PAYLOADS } from './payload.js';

function haveSameValues(a, b) {
  try {
    return isDeepStrictEqual(JSON.parse(a), JSON.parse(b));
  } catch {
    return false;
  }
}

/**
 * What came in one run, checked against what was sent. The run's events are numbered from `first`. With `fanOut` each
 * is for all of the `webhooks`, and otherwise they take turns.
 */
export class Arrivals {
  #times = new Map();
  #differing = [];
  #faults = { altered: 0, misrouted: 0, repeated: 0, unsigned: 0 };
  #plan;
  #payload;

  constructor(plan) {
    this.#plan = plan;
    this.#payload = PAYLOADS[plan.payload];
    this.perEvent = this.#payload.parts * (plan.fanOut ? plan.webhooks : 1);
  }

  get count() {
    return this.#times.size;
  }

  note({ webhook, body, signed, at }) {
    const { first, fanOut, webhooks } = this.#plan;
    const { parts, body: bodyOf } = this.#payload;
    const n = Number(/"n":(\d+)/.exec(body)?.[1]);
    const part = parts === 1 ? 0 : Number(/"row":(\d+)/.exec(body)?.[1]);
    // It is left over from an earlier run, which has reported it as lost or has had it already.
    if (n < first) return;
    if (Number.isNaN(n) || !(part < parts)) return void this.#faults.altered++;
    if (!fanOut && webhook !== (n - first) % webhooks) return void this.#faults.misrouted++;

    if (!signed) this.#faults.unsigned++;
    // Values are compared afterwards, so that a sender which rewrites JSON does not lose processor time to that.
    if (body !== bodyOf(n, part)) this.#differing.push([body, n, part]);
    const slot = (n - first) * this.perEvent + (fanOut ? webhook : 0) * parts + part;
    if (this.#times.has(slot)) this.#faults.repeated++;
    else this.#times.set(slot, at);
  }

  /** `due` has the time at which each event that was sent was due. */
  verdict(due) {
    const latencies = [];
    let lastAt = 0;
    for (const [slot, at] of this.#times) {
      const event = Math.floor(slot / this.perEvent);
      if (event < due.length) latencies.push(at - due[event]);
      lastAt = Math.max(lastAt, at);
    }
    const rewritten = this.#differing.filter(([body, n, part]) =>
      haveSameValues(body, this.#payload.body(n, part)),
    ).length;
    const faults = {
      ...this.#faults,
      altered: this.#faults.altered + this.#differing.length - rewritten,
      lost: due.length * this.perEvent - latencies.length,
      unsent: this.count - latencies.length,
      rewritten,
    };
    return { faults, latencies, lastAt };
  }
}

/** Repeats pass, since every contender promises at least once. So does what a contender never claimed to do. */
export function assertIntact(faults, { signs, keepsBytes }) {
  const kinds = ['lost', 'altered', 'misrouted', 'unsent', signs && 'unsigned', keepsBytes && 'rewritten'];
  const found = kinds.filter((kind) => faults[kind] > 0).map((kind) => `${faults[kind]} ${kind}`);
  if (found.length > 0) throw new Error(`Deliveries did not arrive intact: ${found.join(', ')}.`);
}
