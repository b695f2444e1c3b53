import { Outage, SqlMistake } from '@hookyard/contracts';
import pg from 'pg';
import { EntityMetadataNotFoundError, EntityPropertyNotFoundError, QueryFailedError } from 'typeorm';

type Kind = 'outage' | 'value' | 'mistake';

/** What a SQLSTATE means, by its whole code or else by its two-character class. Any other is a mistake. */
const KINDS: Partial<Record<string, Kind>> = {
  // The same statement can succeed with other values.
  '21': 'value', // cardinality violation
  '22': 'value', // data exception
  '23': 'value', // integrity constraint violation
  '54': 'value', // program limit exceeded, such as a value too long for its index

  // The same statement with the same values can succeed later, with no change to the schema.
  '08': 'outage', // connection exception
  '25006': 'outage', // read-only transaction, as on a standby after a failover
  '25P03': 'outage', // idle-in-transaction timeout
  '25P04': 'outage', // transaction timeout
  '28': 'outage', // the login was refused
  '3D': 'outage', // the database is missing
  '40': 'outage', // deadlock or serialization failure
  '53': 'outage', // out of disk, memory or connections
  '55006': 'outage', // object in use
  '55P03': 'outage', // lock not available
  '57': 'outage', // shutdown, cancellation or statement timeout
  '58': 'outage', // I/O error
  '72': 'outage', // snapshot too old
  F0: 'outage', // configuration file error
  XX: 'outage', // internal error or corruption
};

const PROTOCOL_VIOLATION = '08P01';
const READ_ONLY = '25006';
const DISK_FULL = '53100';
const NOT_NULL_VIOLATION = '23502';

/** Says what is to blame for an error that Postgres sent. `routine` is the function in Postgres that raised it. */
export function kindOf(
  { code = '', routine = '', column }: Partial<pg.DatabaseError>,
  statement: string,
): Kind {
  // A statement that leaves out a required column fails for every record.
  if (code === NOT_NULL_VIOLATION && column && !statement.split(/\W+/).includes(column)) return 'mistake';
  // Connection poolers report their own failures under this code, and Postgres uses it for two other things.
  if (code === PROTOCOL_VIOLATION) {
    // The statement was given the wrong number of parameters.
    if (routine === 'exec_bind_message') return 'mistake';
    // A binary value is too short for its type.
    if (/^pq_(get|copy)msg/.test(routine)) return 'value';
  }
  return KINDS[code] ?? KINDS[code.slice(0, 2)] ?? 'mistake';
}

export function isRefusedWrite(error: unknown): boolean {
  return error instanceof QueryFailedError && (error.driverError as pg.DatabaseError).code === READ_ONLY;
}

/** An outage with this cause, which Postgres may also send in answer to a new connection. */
export function outageOf(cause: unknown): Outage {
  const { code, message } = cause as pg.DatabaseError;
  return new Outage('Postgres', code === DISK_FULL ? new Error(`its disk is full (${message})`) : cause);
}

/**
 * Turns an error of TypeORM or its driver into an `Outage`, a `SqlMistake`, or a plain error that blames the statement's
 * values. The new error leaves out the parameters, which TypeORM attaches to its own and which may hold payloads.
 */
export function classify(error: unknown): Error {
  if (error instanceof EntityPropertyNotFoundError || error instanceof EntityMetadataNotFoundError)
    return new SqlMistake(error.message);
  if (!(error instanceof QueryFailedError && error.driverError instanceof pg.DatabaseError))
    return new Outage('Postgres', error);
  const { message, query, parameters } = error;
  const driverError: pg.DatabaseError = error.driverError;
  switch (kindOf(driverError, query)) {
    case 'outage':
      return outageOf(driverError);
    case 'value':
      return new Error(`Postgres refused a value: ${message}`);
    case 'mistake':
      return new SqlMistake(message, {
        sqlState: driverError.code ?? '',
        text: query,
        parameterCount: Array.isArray(parameters) ? parameters.length : 0,
      });
  }
}
