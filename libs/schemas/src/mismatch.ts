import { Problem } from '@hookyard/contracts';
import { type Departure, TOO_COSTLY } from './protocol.js';

/** The refusal of an event whose data departs from a schema that is enforced. */
export function mismatchOf(departures: Departure[]): Problem {
  return Problem.invalid(
    departures.map(({ pointer, detail }) => ({ pointer: `/data${pointer}`, detail })),
    departures[0]?.keyword === TOO_COSTLY ? 'schema_too_costly' : 'schema_mismatch',
  );
}
