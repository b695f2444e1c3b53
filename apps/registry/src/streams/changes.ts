import { Bus } from '@hookyard/bus';
import { type OutgoingRecord, registryChanged, type RegistryChange, streamKey } from '@hookyard/contracts';
import { StreamChanges } from '@hookyard/platform';
import { type ChangedStream, Database } from '@hookyard/store';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { disabledRecords } from '../webhooks/disabled-records.js';

@Injectable()
export class Changes extends StreamChanges {
  constructor(
    database: Database,
    bus: Bus,
    private readonly view: RegistryView,
  ) {
    super(database, bus);
  }

  protected readonly keyOf = streamKey;

  protected get announced(): RegistryView['latest'] {
    return this.view.latest;
  }

  protected recordsOf(stream: ChangedStream): OutgoingRecord[] {
    const { kind, account, id, version, state } = stream;
    return [
      registryChanged.encode({ kind, account, id, version, state } as RegistryChange),
      ...disabledRecords(stream),
    ];
  }

  protected seen(): Promise<void> {
    return this.view.sync();
  }

  protected override inForce(): Promise<void> {
    return this.view.inForce();
  }
}
