import { type EventChoice, eventKey, Problem } from '@hookyard/contracts';
import type { Caller } from '@hookyard/platform';
import type { Sql } from '@hookyard/store';
import { PRECEDENCE } from './precedence.js';

export interface EventName extends EventChoice {
  mailbox: string;
  id: string;
}

export interface Namesake {
  key: string;
  account: string;
  type: string;
  source: string | null;
  standing: number;
}

const MOST_READ = 1000;
const MOST_NAMED = 20;

/** An earlier version did not store sources, but an event's key is made from its source. */
function isFrom(event: Namesake, { mailbox, id, source }: EventName): boolean {
  if (source === undefined || source === event.source) return true;
  const { account, type } = event;
  return event.key === eventKey({ account, mailbox, type, id, source: source === '' ? undefined : source });
}

/**
 * The logged events that a name fits. An event that came under the id of an erased one stands in for that one, so that
 * its story can be read.
 */
export async function eventsNamed(sql: Sql, caller: Caller, name: EventName): Promise<Namesake[]> {
  const where = caller.where().given('mailbox = ?', name.mailbox).given('type = ?', name.type);
  // `offset 0` makes Postgres find the rows by the id, and not by their account or type.
  const found = await sql.query<Namesake>(
    `select key, account, type, source, standing
     from (select * from audit.events where id = ${where.bind(name.id)} offset 0) events
     where ${where.text} and (standing <> ${PRECEDENCE.reusedId} or document is null)
     order by accepted_at desc, position desc limit ${MOST_READ}`,
    where.parameters,
  );
  const fitting = found.filter((event) => isFrom(event, name));
  const firsts = fitting.filter(({ standing }) => standing !== PRECEDENCE.reusedId);
  const standIns = fitting.filter(
    (event, index) => fitting.findIndex(({ account }) => account === event.account) === index,
  );
  return [...firsts, ...standIns.filter(({ account }) => !firsts.some((first) => first.account === account))];
}

function quoted(values: string[]): string {
  const named = values
    .sort()
    .slice(0, MOST_NAMED)
    .map((value) => JSON.stringify(value));
  if (values.length > named.length) named.push(`${values.length - named.length} more`);
  return new Intl.ListFormat('en-GB').format(named);
}

/** Gives the one event among these, or undefined if there is none. If there are several, it says what tells them apart. */
export function onlyEvent(events: Namesake[]): Namesake | undefined {
  if (events.length <= 1) return events[0];
  if (new Set(events.map(({ account }) => account)).size > 1) {
    const detail = 'Several accounts have this event. Name one in the Hookyard-Account header.';
    throw new Problem(422, 'account_required', detail);
  }
  const types = [...new Set(events.map(({ type }) => type))];
  if (types.length > 1)
    throw Problem.field(
      '/type',
      `Events of the types ${quoted(types)} have this id. Name one in ?type=.`,
      'ambiguous_id',
    );
  const sources = quoted([...new Set(events.map(({ source }) => source ?? ''))]);
  throw Problem.field(
    '/source',
    `Events from several sources have this id: ${sources}. Name one in ?source=.`,
    'ambiguous_id',
  );
}
