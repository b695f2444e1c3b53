export const LOAD = { seed: 1, perSecond: 80 };
export const PATIENCE_MS = 900_000;

/** Throws rounds of faults at a trial, and expects every promise to have held. */
export async function endure(trial, rounds) {
  for (const faults of rounds) await trial.round(...faults);
  const { broken, errors, events } = await trial.verdict();
  expect({ broken, errors }).toEqual({ broken: {}, errors: [] });
  expect(events).toBeGreaterThan(500);
}
