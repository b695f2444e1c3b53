/** Gives what `work` gives, or throws `failure` if that takes longer than `ms`. The work itself goes on. */
export async function within<Result>(
  ms: number,
  work: Promise<Result>,
  failure: () => Error,
): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(failure()), ms);
  });
  try {
    return await Promise.race([work, deadline]);
  } finally {
    clearTimeout(timer);
  }
}
