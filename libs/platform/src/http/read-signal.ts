import { setMaxListeners } from 'node:events';
import type { ServerResponse } from 'node:http';
import { Problem } from '@hookyard/contracts';

/**
 * A signal that aborts when the caller has left, or when the answer has not begun within the deadline. Its reason is the
 * `Problem` to answer with.
 */
export function readSignal(response: ServerResponse, deadlineSeconds: number): AbortSignal {
  const controller = new AbortController();
  // A call may wait for its turn with many statements at once.
  setMaxListeners(0, controller.signal);
  const timer = setTimeout(() => {
    const detail = `The read did not end within ${deadlineSeconds} s. Ask for less, or for fewer things at once.`;
    if (!response.headersSent) controller.abort(new Problem(504, 'deadline_exceeded', detail));
  }, deadlineSeconds * 1000);
  const onClose = (): void => {
    clearTimeout(timer);
    if (!response.writableFinished) controller.abort(new Problem(400, 'bad_request', 'The caller has left.'));
  };
  if (response.destroyed) onClose();
  else response.once('close', onClose);
  return controller.signal;
}
