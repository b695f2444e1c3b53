import { Bus } from '@hookyard/bus';
import { topics } from '@hookyard/contracts';
import { Consumers, ownerOf, Worker } from '@hookyard/platform';
import { Database } from '@hookyard/store';
import { Injectable } from '@nestjs/common';
import { listBacklogs } from '../queue/backlogs.js';
import { countOtherLeases } from '../queue/open-leases.js';
import { Lanes } from './lanes.js';

/** How often the queue is read during a handover, when a lane's previous owner may still be settling rows. */
const HANDOVER_MS = 500;
const IDLE_MS = 60_000;

/** Takes over the lanes of the partitions that Kafka assigns to this process, and finds their rows. */
@Injectable()
export class Rebalancer extends Worker {
  private partitions: number[] = [];
  private assignedAt = 0;

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly consumers: Consumers,
    private readonly lanes: Lanes,
  ) {
    super();
    this.consumers.onAssignment('delivery', (assignment) =>
      this.assign(assignment[topics.deliveryRequested] ?? []),
    );
  }

  override onModuleDestroy(): Promise<void> {
    this.assign([]);
    return super.onModuleDestroy();
  }

  private assign(partitions: number[]): void {
    this.partitions = partitions;
    this.assignedAt = Date.now();
    this.lanes.own(() => false);
    this.lanes.emit('revoked');
    this.wake();
  }

  protected async turn(): Promise<number> {
    const { partitions } = this;
    if (partitions.length === 0) return IDLE_MS;
    const owned = await ownerOf(this.bus, topics.deliveryRequested, partitions);
    const inFlightElsewhere = await countOtherLeases(this.database, Date.now());
    const backlogs = await listBacklogs(this.database);
    if (partitions !== this.partitions) return 0;
    this.lanes.own(owned, inFlightElsewhere);
    for (const { webhook, mailbox, held } of backlogs)
      if (owned(webhook)) this.lanes.noteRow(webhook, mailbox, held ? 'held' : 0);
    const handingOver =
      Date.now() - this.assignedAt < 4 * HANDOVER_MS || [...inFlightElsewhere.keys()].some(owned);
    return handingOver ? HANDOVER_MS : IDLE_MS;
  }
}
