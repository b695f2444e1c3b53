// The load, in a process of its own. Events take turns among a target's routes, each in its route's `envelope`.
import { setTimeout as sleep } from 'node:timers/promises';
import { answerCalls } from './child.js';
import { now } from './clock.js';
import { PAYLOADS } from './payload.js';
import { senderTo } from './senders.js';

/** Flat out, what is outstanding stays under this much of the contender's own work, so that any drain is short. */
const OUTSTANDING_MS = 1500;

let arrived = 0;

/** As fast as they are accepted and delivered, until the time is up or `events` are sent. */
async function flood({ seconds, events = Infinity, callers, batch, perEvent, outstanding }, due, send) {
  const start = now();
  const room = () => Math.max(outstanding, (arrived * OUTSTANDING_MS) / Math.max(now() - start, 250));
  const caller = async () => {
    while (due.length < events && now() - start < seconds * 1000) {
      if (due.length * perEvent - arrived < room()) await send(Math.min(batch, events - due.length), now());
      else await nextNews();
    }
  };
  await Promise.all(Array.from({ length: callers }, caller));
}

/** On a fixed schedule, however slow the answers are, so that a stall counts against every event that it delays. */
async function pace({ seconds, perSecond }, send) {
  const start = now();
  const sends = [];
  let failure;
  for (let n = 0; n < seconds * perSecond && !failure; n++) {
    const at = start + (n * 1000) / perSecond;
    while (at > now()) await sleep(at - now());
    sends.push(send(1, at).catch((error) => (failure ??= error)));
  }
  await Promise.all(sends);
  if (failure) throw failure;
}

const waiting = [];
const nextNews = () => new Promise((resolve) => waiting.push(resolve));

answerCalls({
  arrived(count) {
    arrived = count;
    for (const resolve of waiting.splice(0)) resolve();
  },

  /** Gives the time at which each event was due. */
  async run({ target, first, payload, ...load }) {
    const { data } = PAYLOADS[payload];
    const sender = await senderTo(target);
    const due = [];
    const send = (count, at) => {
      const route = target.routes[due.length % target.routes.length];
      const [head, tail] = route.envelope;
      const events = Array.from({ length: count }, () => {
        const n = first + due.push(at) - 1;
        return head.replaceAll('<n>', n) + data(n) + tail;
      });
      return sender.send(route, events);
    };
    arrived = 0;
    try {
      await (load.perSecond ? pace(load, send) : flood(load, due, send));
    } finally {
      await sender.close();
    }
    return Float64Array.from(due);
  },
});
