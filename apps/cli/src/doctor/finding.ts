import { StartError, withRemedy } from '@hookyard/platform';

export interface Finding {
  check: 'settings' | 'disk' | 'keys' | 'postgres' | 'log' | 'kafka' | 'topics' | 'consumers';
  /** A problem keeps Hookyard from doing its job. A warning puts it at risk. */
  status: 'ok' | 'warning' | 'problem';
  /** What was found and, unless all is well, what to do. */
  message: string;
}

/** Turns an error that would stop Hookyard from starting into findings. Any other error is a bug, and is rethrown. */
export async function problemsOf(check: Finding['check'], error: unknown): Promise<Finding[]> {
  const explained = await Promise.resolve(error)
    .then(withRemedy)
    .catch((thrown: unknown) => thrown);
  if (!(explained instanceof StartError)) throw explained;
  return explained.message.split('\n').map((message) => ({ check, status: 'problem', message }));
}
