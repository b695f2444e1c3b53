import { Batcher, Bus } from '@hookyard/bus';
import { registryChanged, type RegistryChange } from '@hookyard/contracts';
import { Log, RegistryView, Worker } from '@hookyard/service';
import { Database, lock, relayChanges, type Sql } from '@hookyard/store';
import { Inject, Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { disabledRecords } from '../webhooks/disabled-records.js';
import { SCHEMA } from './stores.js';

/** How soon a change is published whose own request died between Postgres and Kafka. */
const SWEEP_MS = 5000;

/** Commits changes to the registry, and answers once they are in force. */
@Injectable()
export class Changes implements OnModuleInit, OnApplicationShutdown {
  private readonly relay = new Batcher<null>(() => this.publish());
  private readonly sweeper: Worker;

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly view: RegistryView,
    @Inject(Log) log: Log,
  ) {
    this.sweeper = new Worker(() => this.relay.add(null).then(() => SWEEP_MS), log);
  }

  onModuleInit(): void {
    this.sweeper.start();
  }

  onApplicationShutdown(): Promise<void> {
    return this.sweeper.stop();
  }

  /** One account's changes take turns, so that rules which span its aggregates hold. */
  async commit<Result>(account: string | null, work: (sql: Sql) => Promise<Result>): Promise<Result> {
    const result = await this.database.transaction(async (sql) => {
      await lock(sql, `account.${account ?? ''}`);
      return work(sql);
    });
    await this.relay.add(null);
    await this.view.sync();
    return result;
  }

  private publish(): Promise<void> {
    return relayChanges(this.database, SCHEMA, (streams) =>
      this.bus.publish(
        streams.flatMap((stream) => {
          const { kind, account, id, version, state } = stream;
          return [
            registryChanged.encode({ kind, account, id, version, state } as RegistryChange),
            ...disabledRecords(stream),
          ];
        }),
      ),
    );
  }
}
