import { inspect } from 'node:util';
import { StartError } from '@hookyard/platform';

/** One end of an IPC channel, as `node:cluster` gives it to the main process and to a worker process. */
interface Port {
  send(message: object, callback: (error: Error | null) => void): unknown;
  on(event: 'message', listener: (message: Message) => void): unknown;
}

/** A call with no `id` wants no answer. */
type Message =
  { call: string; argument: unknown; id?: number } | { answers: number; result?: unknown; failure?: string };

/** The functions that one side offers the other. Each takes at most one argument, and both that and its result are JSON. */
type Calls<Offered> = Record<keyof Offered, (argument: never) => unknown>;

/** Calls functions in another process, and answers its calls. */
export class Channel<Theirs extends Calls<Theirs>> {
  private readonly unanswered = new Map<number, (result: unknown, failure?: string) => void>();
  private lastId = 0;

  constructor(
    private readonly port: Port,
    private readonly ours: object,
  ) {
    port.on('message', (message) => {
      if ('call' in message) void this.answer(message);
      else if ('answers' in message) this.unanswered.get(message.answers)?.(message.result, message.failure);
    });
  }

  /** Rejects with a `StartError` that holds what the other process would have printed of its error. */
  call<Name extends keyof Theirs & string>(
    call: Name,
    ...[argument]: Parameters<Theirs[Name]>
  ): Promise<Awaited<ReturnType<Theirs[Name]>>> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.unanswered.set(id, (result, failure) => {
        this.unanswered.delete(id);
        if (failure === undefined) resolve(result as Awaited<ReturnType<Theirs[Name]>>);
        else reject(new StartError(failure));
      });
      this.send({ call, argument, id });
    });
  }

  /** Calls a function, and does not wait for it. */
  tell<Name extends keyof Theirs & string>(call: Name, ...[argument]: Parameters<Theirs[Name]>): void {
    this.send({ call, argument });
  }

  private async answer({ call, argument, id }: Extract<Message, { call: string }>): Promise<void> {
    const run = (): unknown =>
      (this.ours as Record<string, (argument: unknown) => unknown>)[call]?.(argument);
    if (id === undefined) return void run();
    try {
      this.send({ answers: id, result: await run() });
    } catch (error) {
      this.send({ answers: id, failure: error instanceof StartError ? error.message : inspect(error) });
    }
  }

  /** Sending fails only if the other process has ended, and whoever started that process sees to that. */
  private send(message: Message): void {
    this.port.send(message, () => undefined);
  }
}
