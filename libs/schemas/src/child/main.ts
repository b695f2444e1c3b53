// The child process that compiles and runs schemas.
import { serve } from '@hookyard/sandbox';
import { Judge } from '../checking/judge.js';
import { DEADLINE_MS, type Task } from '../protocol.js';

/** A schema that compiled in time when it was saved must not fail an event by compiling a little more slowly. */
const RECOMPILE_MS = 3 * DEADLINE_MS;

await serve<Task>((clock) => {
  const judge = new Judge((step) => clock.apart(RECOMPILE_MS, step));
  return ({ schema, data }) =>
    data ? judge.check(schema.toString(), data) : judge.faultsOf(schema.toString());
});
