import { type HookSecrets, type Step, steps, validate } from '@hookyard/contracts';
import { Json, toValue } from '@hookyard/json';
import { Settings, Vault } from '@hookyard/platform';
import { Evaluator } from '@hookyard/transform';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { FlowState } from '../flows/flow-state.js';
import { type Row, RowError } from '../rows/row.js';
import { maskedRequest } from '../runs/masked-request.js';
import { type Effects, failed, runSteps } from './run-steps.js';

/** A run's row, as far as steps need it. */
export interface StoredHook {
  id: string;
  successes: number;
  receivedAt: string;
  sealed: string;
  /** JSON text. */
  via: string;
  json: Buffer;
}

export const HOOK_COLUMNS = 'id, successes, received_at, sealed, via, coalesce(json, body) as json';

export function parseSteps(text: string): Step[] {
  return validate(steps, toValue(Json.fromText(text)));
}

/** Gives steps what they need from the rest of Hookyard. */
@Injectable()
export class Stepper implements OnApplicationShutdown {
  private readonly evaluator = new Evaluator();
  /** Every edit of a draft is a new expression with new chances, and must not take them at runs' cost. */
  private readonly trials = new Evaluator({ processes: 1 });

  constructor(
    private readonly view: RegistryView,
    private readonly vault: Vault,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.evaluator.close(), this.trials.close()]);
  }

  /** Resolves once the mailboxes that these steps emit to are known as they stand now. */
  async prepare(toRun: Step[]): Promise<void> {
    if (toRun.some(({ type }) => type === 'emit')) await this.view.sync();
  }

  /** With `onRows` it is a preview. */
  async run(
    { id, account }: FlowState,
    toRun: Step[],
    hook: StoredHook,
    { onRows, patience }: { onRows?: (rows: Row[]) => void; patience?: AbortSignal },
  ): Promise<Effects> {
    const via = JSON.parse(hook.via) as string[];
    if (via.includes(id)) {
      const detail = `This hook comes from an event that this flow emitted, so running it would loop: ${[...via, id].join(' > ')}.`;
      return failed({ step: null, type: null, detail });
    }
    const { receivedAt } = hook;
    const context = {
      evaluator: onRows ? this.trials : this.evaluator,
      owner: onRows ? account : id,
      hook: () =>
        Json.fromText(
          JSON.stringify({
            ...maskedRequest(this.secretsOf(id, hook), true),
            receivedAt,
          }),
        ),
      patience,
      account,
      hasMailbox: (mailbox: string) => this.view.mailbox(account, mailbox) !== undefined,
      maxEventBytes: this.settings.HOOKYARD_MAX_EVENT_BYTES,
      via: [...via, id],
      pass: `${hook.id} ${hook.successes}`,
    };
    return runSteps(new Json(hook.json), toRun, context, onRows);
  }

  private secretsOf(id: string, { sealed }: StoredHook): HookSecrets {
    if (this.vault.canOpen({ sealed })) return this.vault.openHook({ id, sealed });
    throw new RowError(
      "The hook's headers were encrypted with a key that is no longer set. Add it to HOOKYARD_OTHER_ENCRYPTION_KEYS.",
    );
  }
}
