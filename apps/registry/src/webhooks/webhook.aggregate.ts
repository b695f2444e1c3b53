import type { WebhookState } from '@hookyard/contracts';
import { type Aggregate, lifecycle, type LifecycleCommand, type LifecycleEvent } from '@hookyard/store';

export type WebhookCommand =
  | LifecycleCommand<WebhookState>
  | { type: 'setActive'; mailbox: string; active: boolean }
  | { type: 'forgetMailbox'; mailbox: string }
  | { type: 'disableAsGone'; edition: number }
  | { type: 'rotateSecret'; sealed: string };

export type WebhookEvent =
  | LifecycleEvent<WebhookState>
  | { type: 'activated' | 'paused' | 'mailbox_deleted'; mailbox: string }
  | { type: 'gone' }
  | { type: 'secret_rotated'; sealed: string };

const basic = lifecycle<WebhookState>('webhook');

export const webhookAggregate: Aggregate<WebhookState, WebhookCommand, WebhookEvent> = {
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
    if (event.type === 'gone') return { ...state, disabled: true };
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
