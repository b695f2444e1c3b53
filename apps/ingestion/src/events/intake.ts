import { Bus } from '@hookyard/bus';
import { type EventInput, eventRecord, newId, Problem, readEvent } from '@hookyard/contracts';
import { type Json, readJson, readJsonList } from '@hookyard/json';
import { RegistryView, Settings, tooLarge } from '@hookyard/service';
import { Inject, Injectable } from '@nestjs/common';

import { idFromHeader } from './idempotency-key.js';

/** One problem that names every bad item of a batch. */
function batchRefusal(items: (EventInput | Problem)[]): Problem | undefined {
  const problems = items.filter((item) => item instanceof Problem);
  const worst = problems.find(({ status }) => status === 413) ?? problems[0];
  if (!worst) return undefined;
  const errors = items.flatMap((item, index) =>
    item instanceof Problem ? item.under(`/${index}`).errors : [],
  );
  return Problem.invalid(errors, worst.code, worst.status);
}

/** Checks events and hands them to Kafka. It needs no Postgres, so it accepts while that is down. */
@Injectable()
export class Intake {
  constructor(
    private readonly bus: Bus,
    private readonly view: RegistryView,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  async acceptOne(account: string, body: Buffer, key: string | undefined): Promise<string> {
    const read = this.read(account, readJson(body, this.levels));
    const [event = read] = await this.checkMailboxes(account, [read]);
    if (event instanceof Problem) throw event;
    const id = event.id ?? (key ? idFromHeader(key) : newId('evt'));
    await this.bus.publish([eventRecord(account, id, event)]);
    return id;
  }

  async acceptBatch(account: string, body: Buffer, key: string | undefined): Promise<string[]> {
    const most = this.settings.HOOKYARD_MAX_BATCH_EVENTS;
    const items: (EventInput | Problem)[] = [];
    for (const json of readJsonList(body, this.levels)) {
      if (items.push(this.read(account, json)) <= most) continue;
      throw new Problem(413, 'too_large', `A batch may hold at most ${most} events. Split it.`);
    }
    const checked = await this.checkMailboxes(account, items);
    const refusal = batchRefusal(checked);
    if (refusal) throw refusal;
    const events = (checked as EventInput[]).map((event, index) => ({
      event,
      id: event.id ?? (key ? idFromHeader(key, index) : newId('evt')),
    }));
    await this.bus.publish(events.map(({ id, event }) => eventRecord(account, id, event)));
    return events.map(({ id }) => id);
  }

  /** The limit is on `data`, which lies one level into its event. */
  private get levels(): number {
    return this.settings.HOOKYARD_MAX_DEPTH + 1;
  }

  private read(account: string, json: Json): EventInput | Problem {
    const limit = this.settings.HOOKYARD_MAX_EVENT_BYTES;
    if (json.bytes.length > limit) return tooLarge('The event', limit);
    try {
      const event = readEvent(json);
      if ((event.account ?? account) === account) return event;
      return Problem.field('/account', "Not this key's account. Over HTTP, leave the account out.");
    } catch (error) {
      if (error instanceof Problem) return error;
      throw error;
    }
  }

  private async checkMailboxes(
    account: string,
    items: (EventInput | Problem)[],
  ): Promise<(EventInput | Problem)[]> {
    const isUnknown = (item: EventInput | Problem): item is EventInput =>
      !(item instanceof Problem) && !this.view.mailbox(account, item.mailbox);
    // The mailbox may be a moment old.
    if (items.some(isUnknown)) await this.view.sync();
    return items.map((item) => (isUnknown(item) ? Problem.unknownMailbox(item.mailbox) : item));
  }
}
