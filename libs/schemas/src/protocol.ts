/** One place where data departs from its schema, or a schema from the rules for schemas. */
export interface Departure {
  /** A JSON Pointer to the value. For a field that is missing or not allowed, it points at that field. */
  pointer: string;
  /** The schema's keyword that was not met, such as `required`, or `TOO_COSTLY`. */
  keyword: string;
  /** A sentence, which may quote the schema, and never quotes the data. */
  detail: string;
}

/** Stands in for the keyword when a check passed its limit of time or memory, and so came to no verdict. */
export const TOO_COSTLY = 'too_costly';

/** What a child process is asked. With no `data`, it judges the schema itself. */
export interface Task {
  schema: Buffer;
  data?: Buffer;
}

/** How long compiling may take when a schema is saved, and how long a check of small data may take. */
export const DEADLINE_MS = 1000;
