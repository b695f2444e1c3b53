import type { Flow, Run, RunDetail } from '@hookyard/contracts';
import type { Api, Payload } from './api.js';
import { eventually } from './eventually.js';

/** A flow, and the steps that most tests take with it. */
export class TestFlow {
  readonly path: string;

  private constructor(
    private readonly api: Api,
    readonly id: string,
    readonly url: string,
    /** Calls its link. */
    private readonly sender: Api,
  ) {
    this.path = `/v1/flows/${id}`;
  }

  /** With steps, it is published too. */
  static async create(api: Api, steps?: object[], fields: object = {}): Promise<TestFlow> {
    const { id, url } = await api.post<Flow>('/v1/flows', { name: 'Test', steps, ...fields });
    if (steps) await api.post(`/v1/flows/${id}/publish`);
    return new TestFlow(api, id, url, api.withKey(undefined));
  }

  post(body: Payload | undefined, headers: Record<string, string> = {}, query = ''): ReturnType<Api['call']> {
    return this.sender.withHeaders(headers).call('POST', new URL(this.url).pathname + query, body);
  }

  /** Its runs, oldest first, once they have these statuses. */
  runs(...statuses: Run['status'][]): Promise<Run[]> {
    return eventually(async () => {
      const runs = (await this.api.all<Run>(`${this.path}/runs`)).reverse();
      if (runs.map(({ status }) => status).join() !== statuses.join())
        throw new Error(`Not ${statuses.join()}: ${JSON.stringify(runs, null, 2)}`);
      return runs;
    });
  }

  run(id: string): Promise<RunDetail> {
    return this.api.get(`${this.path}/runs/${id}`);
  }

  /** Resolves once nothing of it is queued or running. */
  drained(deadlineMs?: number): Promise<void> {
    return eventually(async () => {
      const { items } = await this.api.get<{ items: Run[] }>(`${this.path}/runs?status=queued&limit=1`);
      const running = await this.api.get<{ items: Run[] }>(`${this.path}/runs?status=running`);
      if (items.length + running.items.length > 0) throw new Error('It still has runs to do.');
    }, deadlineMs);
  }
}
