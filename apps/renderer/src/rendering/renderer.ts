import { getHeapStatistics } from 'node:v8';
import { Log, Settings, UsageMeter } from '@hookyard/platform';
import { Evaluator, NoProcess } from '@hookyard/transform';
import { FairShare, takeTurns, type Work } from '@hookyard/turns';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { Renderable } from '../events/accepted-event.js';
import type { Rendering } from './build-parts.js';
import { failedWith, render } from './render.js';
import { type RenderSettings, shapeOf } from './shape.js';

const MEMORY_BYTES = Math.min(getHeapStatistics().heap_size_limit / 2, 512 * 2 ** 20);
/** The largest rendering counts for more than half of that, so two never run together, and small ones still have room. */
const MOST_BYTES = MEMORY_BYTES * 0.6;
const LEAST_BYTES = 128 * 1024;
/** Flattening a list of digits takes this many bytes of memory for each byte of the data. */
const RESHAPING_FACTOR = 24;

function memoryFor({ data }: Renderable, webhook: RenderSettings): number {
  const bytes = (data?.bytes.length ?? 0) * (shapeOf(webhook).passes > 0 ? RESHAPING_FACTOR : 1);
  return Math.ceil(Math.min(LEAST_BYTES + bytes, MOST_BYTES));
}

/** Makes the bodies that an event gives a webhook. */
@Injectable()
export class Renderer implements OnApplicationShutdown {
  private readonly evaluator: Evaluator;
  private readonly memory = new FairShare(MEMORY_BYTES);

  constructor(
    private readonly view: RegistryView,
    meter: UsageMeter,
    @Inject(Settings) private readonly settings: Settings,
    @Inject(Log) private readonly log: Log,
  ) {
    this.evaluator = new Evaluator({ onRan: (account, ms) => meter.add(account, 'busyMs', ms) });
  }

  onApplicationShutdown(): Promise<void> {
    return this.evaluator.close();
  }

  /** Renders in the account's turns, however long that takes. */
  render(source: Renderable, webhook: RenderSettings, signal: AbortSignal): Promise<Rendering> {
    const { account } = source.event;
    const inTurns = (): Promise<Rendering> =>
      takeTurns(account, this.rendering(source, webhook, signal), signal);
    return this.memory.use(account, inTurns, { amount: memoryFor(source, webhook), signal });
  }

  /** The same as work for the caller to run. A fault of Hookyard's own makes a failed delivery, which can be sent again. */
  *rendering(source: Renderable, webhook: RenderSettings, signal?: AbortSignal): Work<Rendering> {
    const tableFields = this.view.mailbox(source.event.account, source.event.mailbox)?.tableFields ?? [];
    try {
      return yield* render(source, webhook, {
        tableFields,
        limits: this.settings,
        evaluator: this.evaluator,
        signal,
      });
    } catch (error) {
      if (signal?.aborted || error instanceof NoProcess) throw error;
      this.log.error({ err: error, webhook: webhook.id }, 'An event could not be rendered.');
      const detail = "Hookyard failed while making the body. Its log has the cause under the webhook's id.";
      return yield* failedWith({ error: 'render_failed', detail }, source, webhook);
    }
  }
}
