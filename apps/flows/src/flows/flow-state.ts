import { type Flow, type FlowSecrets, type Link, Problem } from '@hookyard/contracts';
import { MASK } from '@hookyard/endpoint';
import type { Caller } from '@hookyard/platform';
import { EventStore, lifecycle, type Sql } from '@hookyard/store';
import { SCHEMA } from '../migrations.js';

export interface FlowState extends Omit<Flow, 'url' | 'steps'>, Link {
  /** Its steps, as JSON text. */
  draft: string;
}

export const flowStore = new EventStore(SCHEMA, lifecycle<FlowState>('flow'));

/** The tables that have a `flow` column. */
export const TABLES_OF_A_FLOW = ['flows.runs', 'flows.versions', 'flows.refusals'];

export async function getFlow(sql: Sql, caller: Caller, id: string): Promise<FlowState> {
  const flow = await flowStore.get(sql, caller.scope, id);
  if (!caller.sees(flow.account)) throw Problem.notFound('flow', id);
  return flow;
}

export function maskedVerify({ verify }: FlowSecrets): FlowState['verify'] {
  return verify && { ...verify, secret: MASK };
}
