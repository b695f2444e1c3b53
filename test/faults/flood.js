const EVENT = JSON.stringify({ type: 'order.paid', mailbox: 'a', data: 'x'.repeat(256_000) });

/**
 * For `ms`, 200 callers each send 256 KB again as soon as they are answered: half as events, and half as hooks to
 * `link`. It resolves to the status of every answer, and how long that took.
 */
export async function flood(rig, link, ms) {
  const answers = [];
  const until = Date.now() + ms;
  const caller = async (_, n) => {
    for (let sentAt = Date.now(); sentAt < until; sentAt = Date.now()) {
      const { status } = await rig.call('POST', n % 2 ? '/v1/events' : link, EVENT);
      answers.push({ status, ms: Date.now() - sentAt });
    }
  };
  await Promise.all(Array.from({ length: 200 }, caller));
  return answers;
}
