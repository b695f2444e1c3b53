import { DEFAULT_QUEUE_LIMIT, type Link } from '@hookyard/contracts';
import { openableStreams, type RestoreTools } from '@hookyard/platform';
import { adoptStream } from '@hookyard/store';
import { SCHEMA } from '../migrations.js';
import { type FlowState, flowStore, maskedVerify, PER_FLOW_TABLES } from './flow-state.js';

/** Kafka has a flow's link but not its steps. So a flow that the backup lacks comes back unpublished, and captures its hooks. */
function unknownFlow({ id }: Link): Omit<FlowState, keyof Link | 'verify'> {
  const createdAt = new Date().toISOString();
  return {
    name: `Restored ${id}`,
    draft: '[]',
    version: null,
    queueLimit: DEFAULT_QUEUE_LIMIT,
    paused: false,
    createdAt,
  };
}

export async function restore({ database, links, vault }: RestoreTools): Promise<string> {
  const stored = new Map((await openableStreams(database, vault)).map((stream) => [stream.id, stream]));
  const later = [...links.latest.values()].filter(
    ({ id, version }) => version > (stored.get(id)?.version ?? 0),
  );
  for (const { id, version, link } of later) {
    await database.transaction(async (sql) => {
      const known = await flowStore.find(sql, undefined, id);
      const state = link && {
        ...(known ?? unknownFlow(link)),
        ...link,
        verify: maskedVerify(vault.openFlow(link)),
      };
      const account = link?.account ?? stored.get(id)?.account ?? null;
      await adoptStream(sql, SCHEMA, { kind: 'flow', account, id, version, state });
      if (!link)
        for (const table of PER_FLOW_TABLES) await sql.query(`delete from ${table} where flow = $1`, [id]);
    });
  }
  // The backup's offsets may come from another Kafka cluster.
  await database.query('delete from flows.positions');
  const changed = later.filter(({ link }) => link).map(({ id }) => id);
  return changed.length === 0
    ? 'No flow that exists has changed since the backup.'
    : `These flows have changed since the backup. Their links work, but check their steps: ${changed.join(', ')}.`;
}
