import type { Flow, Link } from '@hookyard/contracts';
import { EventStore, lifecycle } from '@hookyard/store';
import { SCHEMA } from '../migrations.js';

export interface FlowState extends Omit<Flow, 'url' | 'steps'>, Link {
  /** Its steps, as JSON text. */
  draft: string;
}

export const flowStore = new EventStore(SCHEMA, lifecycle<FlowState>('flow'));
