/** The user's data or steps are at fault. The message becomes the run's error. */
export class RowError extends Error {}

export function quoted(name: string): string {
  return JSON.stringify(name.slice(0, 200));
}
