import {
  derive,
  eventRecord,
  type OutgoingRecord,
  Problem,
  readEvent,
  type StepOf,
} from '@hookyard/contracts';
import { Json, stringify } from '@hookyard/json';
import { cellAt, isBlank, quoted, type Row, RowError, textOf } from '../rows/row.js';

export interface EmitContext {
  account: string;
  hasMailbox: (id: string) => boolean;
  maxEventBytes: number;
  /** The flows that led to these events, this one last. */
  via: string[];
  /** Event ids are derived from this. It stays the same when a crash repeats the run, and changes when someone reruns it. */
  idSeed: string;
}

/** Makes an event of each row, and checks it as a producer's event would be checked. */
export function emit(
  rows: Row[],
  { mailbox, eventType: type, document: column }: StepOf<'emit'>,
  stepIndex: number,
  context: EmitContext,
): OutgoingRecord[] {
  const { account, via, maxEventBytes } = context;
  if (!context.hasMailbox(mailbox)) throw new RowError(`The account has no mailbox ${quoted(mailbox)}.`);
  return rows.map((row, index) => {
    const document = column === undefined ? undefined : cellAt(row, column);
    if (column !== undefined && isBlank(document))
      throw new RowError(`Row ${index + 1} has no value in ${quoted(column)}, which names its document.`);
    const json = Json.fromText(
      stringify({ type, mailbox, document, via: via.join(', '), data: Json.fromText(textOf(row)) }),
    );
    if (json.bytes.length > maxEventBytes)
      throw new RowError(`Row ${index + 1} is larger than the ${maxEventBytes} bytes that an event may be.`);
    try {
      return eventRecord(account, `evt_${derive(context.idSeed, stepIndex, index)}`, readEvent(json));
    } catch (error) {
      throw error instanceof Problem
        ? new RowError(`Row ${index + 1} is not a valid event. ${error.message}`)
        : error;
    }
  });
}
