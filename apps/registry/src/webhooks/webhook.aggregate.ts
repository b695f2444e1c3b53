import { disableAfterOf, type WebhookState } from '@hookyard/contracts';
import { type Aggregate, lifecycle, type LifecycleCommand, type LifecycleEvent } from '@hookyard/store';

export type WebhookCommand =
  | LifecycleCommand<WebhookState>
  | { type: 'setActive'; mailbox: string; active: boolean }
  | { type: 'forgetMailbox'; mailbox: string }
  | { type: 'disableAsGone'; edition: number }
  | { type: 'disableAsFailing'; failingSince: string; detail: string }
  | { type: 'rotateSecret'; sealed: string };

export type WebhookEvent = (
  | LifecycleEvent<WebhookState>
  | { type: 'activated' | 'paused' | 'mailbox_deleted'; mailbox: string }
  | { type: 'gone' }
  | { type: 'failed_too_long'; detail: string }
  | { type: 'secret_rotated'; sealed: string }
) & {
  /** Present if the event stopped or started the webhook. */
  switches?: Switches;
};

type Switches = Pick<WebhookState, 'disabledAt' | 'disabledReason' | 'enabledAt' | 'resumedAt'>;

const basic = lifecycle<WebhookState>('webhook');

type WebhookAggregate = Aggregate<WebhookState, WebhookCommand, WebhookEvent>;

const timeless: WebhookAggregate = {
  kind: basic.kind,

  decide(stream, command) {
    const { state } = stream;
    switch (command.type) {
      case 'setActive':
        if (!state || state.activeIn.includes(command.mailbox) === command.active) return [];
        return [{ type: command.active ? 'activated' : 'paused', mailbox: command.mailbox }];
      case 'forgetMailbox':
        if (!state || ![...state.activeIn, ...state.pausedIn].includes(command.mailbox)) return [];
        return [{ type: 'mailbox_deleted', mailbox: command.mailbox }];
      case 'disableAsGone':
        return state?.edition === command.edition && !state.disabled ? [{ type: 'gone' }] : [];
      case 'disableAsFailing':
        // The record that asks for this may come again after someone has enabled the webhook.
        if (!state || state.disabled || command.failingSince < (state.enabledAt ?? '')) return [];
        return [{ type: 'failed_too_long', detail: command.detail }];
      case 'rotateSecret':
        return state ? [{ type: 'secret_rotated', sealed: command.sealed }] : [];
      default:
        return basic.decide(stream, command);
    }
  },

  evolve(state, event) {
    if (event.type === 'created' || event.type === 'deleted' || event.type === 'reencrypted')
      return basic.evolve(state, event);
    if (!state) return null;
    if (event.type === 'changed') return { ...state, ...event.fields, edition: state.edition + 1 };
    if (event.type === 'gone' || event.type === 'failed_too_long') return { ...state, disabled: true };
    if (event.type === 'secret_rotated') return { ...state, sealed: event.sealed };
    const withMailbox = (mailboxes: string[], included: boolean): string[] => [
      ...mailboxes.filter((mailbox) => mailbox !== event.mailbox),
      ...(included ? [event.mailbox] : []),
    ];
    return {
      ...state,
      activeIn: withMailbox(state.activeIn, event.type === 'activated'),
      pausedIn: withMailbox(state.pausedIn, event.type === 'paused'),
    };
  },
};

const maySend = ({ disabled, held, activeIn }: WebhookState): boolean =>
  !disabled && !held && activeIn.length > 0;

function switchesOf(
  before: WebhookState | null,
  event: WebhookEvent,
  now: () => string,
): Switches | undefined {
  const after = timeless.evolve(before, event);
  if (after?.disabled && !before?.disabled) {
    const reason = event.type === 'failed_too_long' ? 'failing' : 'manual';
    return { disabledAt: now(), disabledReason: event.type === 'gone' ? 'gone' : reason };
  }
  if (!before || !after) return undefined;
  const isEnabled = before.disabled && !after.disabled;
  const gainsLimit = disableAfterOf(before) === Infinity && disableAfterOf(after) < Infinity;
  if (!isEnabled && !gainsLimit && (maySend(before) || !maySend(after))) return undefined;
  const at = now();
  return isEnabled ? { enabledAt: at, resumedAt: at } : { resumedAt: at };
}

/** The webhook's rules, which also note by this clock when it is stopped and started. */
export function webhookAggregateOn(now: () => string): WebhookAggregate {
  return {
    kind: timeless.kind,
    decide: (stream, command) =>
      timeless.decide(stream, command).map((event) => {
        const switches = switchesOf(stream.state, event, now);
        return switches ? { ...event, switches } : event;
      }),
    evolve(state, event) {
      const next = timeless.evolve(state, event);
      return next && { ...next, ...event.switches };
    },
  };
}

export const webhookAggregate = webhookAggregateOn(() => new Date().toISOString());
