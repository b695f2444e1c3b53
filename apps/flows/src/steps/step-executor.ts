import { type HookSecrets, type Step, steps, validate } from '@hookyard/contracts';
import { Json, toValue } from '@hookyard/json';
import { Settings, UsageMeter, Vault } from '@hookyard/platform';
import { Evaluator } from '@hookyard/transform';
import { takeTurns, type Work } from '@hookyard/turns';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { FlowState } from '../flows/flow-state.js';
import { type Holding, MemoryBudget } from '../memory/memory-budget.js';
import { RowError } from '../rows/row-error.js';
import type { Row } from '../rows/row.js';
import { maskedRequest, rowOfQuery } from '../runs/masked-request.js';
import { type Effects, failedWith, runSteps } from './run-steps.js';

/** The columns of `flows.runs` that steps need. */
export interface StoredHook {
  id: string;
  successes: number;
  receivedAt: string;
  sealed: string;
  /** The flows that led to this hook, as a JSON array. */
  via: string;
  json: Buffer;
  hasBody: boolean;
}

export const HOOK_COLUMNS =
  'id, successes, received_at, sealed, via, coalesce(json, body) as json, length(body) > 0 as has_body';

export function parseSteps(text: string): Step[] {
  return validate(steps, toValue(Json.fromText(text)));
}

/** Runs a flow's steps on a stored hook, and supplies them with the expression processes, mailboxes and limits. */
@Injectable()
export class StepExecutor implements OnApplicationShutdown {
  /** All of this process's runs and previews share it. */
  readonly memory = new MemoryBudget();
  private readonly evaluator: Evaluator;

  constructor(
    private readonly view: RegistryView,
    private readonly vault: Vault,
    meter: UsageMeter,
    @Inject(Settings) private readonly settings: Settings,
  ) {
    this.evaluator = new Evaluator({ onRan: (account, ms) => meter.add(account, 'busyMs', ms) });
  }

  onApplicationShutdown(): Promise<void> {
    return this.evaluator.close();
  }

  /** Brings the view of the mailboxes up to date, if any of these steps emits to one. */
  async prepare(toRun: Step[]): Promise<void> {
    if (toRun.some(({ type }) => type === 'emit')) await this.view.sync();
  }

  /** A preview passes `onRows`, which is called with the hook's rows and then with each step's. */
  async run(
    { id, account }: FlowState,
    toRun: Step[],
    hook: StoredHook,
    { holding, signal, onRows }: { holding: Holding; signal: AbortSignal; onRows?: (rows: Row[]) => Work },
  ): Promise<Effects> {
    const via = JSON.parse(hook.via) as string[];
    if (via.includes(id)) {
      const detail = `This hook comes from an event that this flow emitted, so running it would loop: ${[...via, id].join(' > ')}.`;
      return failedWith({ step: null, type: null, detail });
    }
    const { receivedAt } = hook;
    const context = {
      evaluator: this.evaluator,
      asker: { account, owner: onRows ? 'previews' : id, signal },
      hook: () =>
        Json.fromText(
          JSON.stringify({
            ...maskedRequest(this.secretsOf(id, hook), true),
            receivedAt,
          }),
        ),
      holding,
      account,
      hasMailbox: (mailbox: string) => this.view.mailbox(account, mailbox) !== undefined,
      maxEventBytes: this.settings.HOOKYARD_MAX_EVENT_BYTES,
      via: [...via, id],
      idSeed: `${hook.id} ${hook.successes}`,
    };
    const input = (): Json =>
      hook.hasBody
        ? new Json(hook.json)
        : Json.fromText(JSON.stringify(rowOfQuery(this.secretsOf(id, hook))));
    return takeTurns(account, runSteps(input, toRun, context, onRows), signal);
  }

  private secretsOf(id: string, { sealed }: StoredHook): HookSecrets {
    if (this.vault.canOpen({ sealed })) return this.vault.openHook({ id, sealed });
    throw new RowError(
      "The hook's headers were encrypted with a key that is no longer set. Add it to HOOKYARD_OTHER_ENCRYPTION_KEYS.",
    );
  }
}
