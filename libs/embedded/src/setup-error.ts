/** A problem that the person at the keyboard can fix. Its message names the cause and the remedy. */
export class SetupError extends Error {
  override readonly name = 'SetupError';
}

// Duck-typed, because Node's own errors are not instances of Error in every realm.
export function codeOf(error: unknown): unknown {
  return (error as { code?: unknown } | undefined)?.code;
}

export function messageOf(error: unknown): string {
  return (error as { message?: string } | undefined)?.message ?? String(error);
}
