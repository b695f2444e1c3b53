const STEADY = { perSecond: 1000 };

const growth = (before, after, deliveries) =>
  Object.fromEntries(
    Object.entries(after)
      .map(([name, bytes]) => [name, (bytes - (before[name] ?? 0)) / deliveries])
      .filter(([, bytes]) => bytes !== 0),
  );

/**
 * What a delivered 1 KB event leaves on disk, in all and by table and topic. It needs a new installation, because an
 * older one has free space that new rows would fill unseen. The events' text is random, so compression gains little.
 */
export async function measureStorage(rig, hookyard) {
  const prepared = await rig.prepare(hookyard, { payload: 'random' });
  const send = async (seconds) => {
    const { deliveries } = await rig.measure(prepared, { ...STEADY, seconds });
    await rig.quiet();
    return { deliveries, ...(await hookyard.servers.stored()) };
  };
  // The first events pay for the first pages of every table and index, which later ones do not.
  const before = await send(2);
  const { deliveries, ...after } = await send(15);
  return {
    events: deliveries,
    postgres: (after.postgres - before.postgres) / deliveries,
    kafka: (after.kafka - before.kafka) / deliveries,
    tables: growth(before.tables, after.tables, deliveries),
    topics: growth(before.topics, after.topics, deliveries),
  };
}
