import { isDeepStrictEqual } from 'node:util';
import { Problem } from '@hookyard/contracts';
import type { Aggregate, Stream } from './event-store.js';

export type LifecycleCommand<State> =
  { type: 'create'; state: State } | { type: 'change'; fields: Partial<State> } | { type: 'delete' };

export type LifecycleEvent<State> =
  | { type: 'created'; state: State }
  | { type: 'changed'; fields: Partial<State> }
  | { type: 'deleted' }
  /**
   * The stream's secrets were encrypted again under a new key. The state and the earlier events were rewritten in
   * place, so this event changes nothing.
   */
  | { type: 'reencrypted' };

export type Lifecycle<State> = Aggregate<State, LifecycleCommand<State>, LifecycleEvent<State>>;

function differing<State extends object>(state: State, fields: Partial<State>): Partial<State> {
  const entries = Object.entries(fields).filter(
    ([name, value]) => value !== undefined && !isDeepStrictEqual(value, state[name as keyof State]),
  );
  return Object.fromEntries(entries) as Partial<State>;
}

/** The aggregate of something that is created, changed field by field, and deleted. */
export function lifecycle<State extends { id: string }>(
  kind: string,
  { reusableId = false } = {},
): Lifecycle<State> {
  return {
    kind,

    decide({ version, state }: Stream<State>, command) {
      if (command.type === 'create') {
        const named = `The ${kind} ${JSON.stringify(command.state.id)}`;
        if (state) throw new Problem(409, 'id_taken', `${named} exists already. Choose another id.`);
        if (version > 0 && !reusableId) {
          throw new Problem(
            409,
            'id_taken',
            `${named} was deleted, and its id is never used again. Choose another.`,
          );
        }
        return [{ type: 'created', state: command.state }];
      }
      if (!state) return [];
      if (command.type === 'delete') return [{ type: 'deleted' }];
      const fields = differing(state, command.fields);
      return Object.keys(fields).length > 0 ? [{ type: 'changed', fields }] : [];
    },

    evolve(state, event) {
      if (event.type === 'created') return event.state;
      if (event.type === 'reencrypted') return state;
      return state && event.type === 'changed' ? { ...state, ...event.fields } : null;
    },
  };
}
