import { Arrivals, assertIntact } from './arrivals.js';
import { PAYLOADS } from './payload.js';

const { data } = PAYLOADS.small;
const STRICT = { signs: true, keepsBytes: true };

/** Events 100 to 102 were sent to one webhook, and these bodies came. */
function check(bodies, promises = STRICT) {
  const arrivals = new Arrivals({ first: 100, payload: 'small', webhooks: 1 });
  for (const body of bodies) arrivals.note({ webhook: 0, body, signed: true, at: 50 });
  const { faults, latencies } = arrivals.verdict([10, 20, 30]);
  assertIntact(faults, promises);
  return latencies;
}

describe("the benchmark's check", () => {
  it('passes a whole run, and times each event from when it was due', () => {
    expect(check([data(102), data(100), data(101)])).toEqual([20, 40, 30]);
  });

  it('catches a lost event, also when a repeat makes up the count', () => {
    expect(() => check([data(100), data(102), data(102)])).toThrow('intact: 1 lost.');
  });

  it('catches an altered event, also from a sender that may rewrite JSON', () => {
    const bodies = [data(100), data(101).replace('3.50', '3.51'), data(102)];
    expect(() => check(bodies, { signs: true, keepsBytes: false })).toThrow('intact: 1 altered.');
  });

  it('passes rewritten JSON only from a sender that does not promise to keep bytes', () => {
    const bodies = [data(100), JSON.stringify(JSON.parse(data(101))), data(102)];
    expect(() => check(bodies)).toThrow('intact: 1 rewritten.');
    expect(check(bodies, { signs: true, keepsBytes: false })).toEqual([40, 30, 20]);
  });
});
