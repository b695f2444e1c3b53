import { Bus } from '@hookyard/bus';
import { flowChanged, type OutgoingRecord } from '@hookyard/contracts';
import { LinkView, StreamChanges } from '@hookyard/service';
import { type ChangedStream, Database } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { SCHEMA } from '../migrations.js';
import type { FlowState } from './flow-state.js';

@Injectable()
export class Changes extends StreamChanges {
  constructor(
    database: Database,
    bus: Bus,
    private readonly links: LinkView,
  ) {
    super(SCHEMA, database, bus);
  }

  protected recordsOf({ id, version, state }: ChangedStream): OutgoingRecord[] {
    const flow = state as FlowState | null;
    const link = flow && {
      id,
      account: flow.account,
      tokenHash: flow.tokenHash,
      sealed: flow.sealed,
      full: flow.full,
    };
    return [flowChanged.encode({ id, version, link })];
  }

  protected seen(): Promise<void> {
    return this.links.follower.sync();
  }
}
