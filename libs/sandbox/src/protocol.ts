/** Whose turn a task uses. */
export interface Asker {
  account: string;
  /** What asks, among the account's things: a webhook, a flow or an event type. */
  owner: string;
  signal?: AbortSignal;
}

/** A child reads batches of these, each as a 4-byte length and the V8 serialization of an array. */
export interface Request<Task = unknown> {
  task: Task;
  /** The task's size, by which batches are kept small. */
  bytes: number;
  deadlineMs: number;
}

/** Why a task has no result. `crashes` means that its process died on each of three tries, for no known reason. */
export type Stop = 'deadline' | 'memory' | 'crashes';

/** `runningMs` is the task's own time, without any wait for a process or a core. */
export type Ran<Result = unknown> = ({ result: Result } | { stopped: Stop }) & { runningMs: number };

export interface Answer {
  ran: Ran;
  /** This is the child's last answer for the batch. It has not run the requests after this one. */
  last: boolean;
}

/**
 * A child writes one of these a line, as JSON. It answers in order, so if it dies, it was running the first unanswered
 * request.
 */
export type Message = 'ready' | Answer;

/** What a child writes to its standard error before it kills itself at a deadline. */
export const DEADLINE_MARK = 'deadline passed';
