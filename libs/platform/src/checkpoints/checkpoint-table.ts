import type { Checkpoint, Commit, WitnessedPosition } from '@hookyard/bus';
import { type Database, type Migration, prepared, Rowset } from '@hookyard/store';

/** The tables in which a service keeps its consumer group's place, and notes the records that it never got to read. */
export function checkpointTables(schema: string): Migration {
  return {
    name: 'Checkpoints1799100000000',
    sql: `
      create table ${schema}.checkpoints (
        topic text,
        partition int,
        serial bigint not null,
        handled_to bigint not null,
        behind json not null,
        witness json,
        saved_at timestamptz not null default now(),
        primary key (topic, partition)
      ) with (fillfactor = 20);

      create table ${schema}.losses (
        topic text,
        partition int,
        first_offset bigint,
        records bigint not null,
        at timestamptz not null default now(),
        primary key (topic, partition, first_offset)
      )`,
  };
}

export type SavedCheckpoint = Checkpoint & { savedAt: string };

const rows = new Rowset<Omit<Commit, 'behind'> & { behind: string; witness: string | null }>({
  topic: 'text',
  partition: 'int',
  serial: 'bigint',
  handledTo: 'bigint',
  behind: 'text',
  witness: 'text',
});

function upsert(schema: string, serial: string): string {
  return `
    insert into ${schema}.checkpoints as stored (${rows.names})
    select topic, partition, serial, handled_to, behind::json, witness::json from ${rows.table} order by 1, 2
    on conflict (topic, partition) do update set
      (serial, handled_to, behind, witness, saved_at) =
      (${serial}, excluded.handled_to, excluded.behind, coalesce(excluded.witness, stored.witness), now())`;
}

function parametersOf(checkpoints: Checkpoint[]): unknown[] {
  return rows.parameters(
    checkpoints.map(({ behind, witness, ...rest }) => ({
      ...rest,
      behind: JSON.stringify(behind),
      witness: witness && JSON.stringify(witness),
    })),
  );
}

export function loadCheckpoints(database: Database): Promise<SavedCheckpoint[]> {
  return database.query(`select ${rows.names}, saved_at from ${database.schema}.checkpoints`);
}

/** Saves positions, and returns the commits that are to follow them. */
export function saveCheckpoints(database: Database, positions: WitnessedPosition[]): Promise<Commit[]> {
  return database.query(
    prepared(
      `${upsert(database.schema, 'stored.serial + 1')} returning topic, partition, serial, handled_to, behind`,
    ),
    parametersOf(positions.map((position) => ({ ...position, serial: 1 }))),
  );
}

/** Says that the database now has all that these commits stand for. */
export async function adoptCommits(database: Database, commits: Commit[]): Promise<void> {
  await database.query(
    `${upsert(database.schema, 'excluded.serial')} where excluded.serial > stored.serial`,
    parametersOf(commits.map((commit) => ({ ...commit, witness: null }))),
  );
}
