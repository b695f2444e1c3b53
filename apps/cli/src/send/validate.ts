import { Problem, readEvent } from '@hookyard/contracts';
import { type InputEvent, describeError } from './input-events.js';

/** The errors that the API would report for these events, as far as they can be found without calling it. */
export function validationErrorsOf(events: InputEvent[]): string[] {
  return events.flatMap((event) => {
    try {
      readEvent(event.json);
      return [];
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return error.errors.map((fieldError) => describeError(event, fieldError));
    }
  });
}
