import {
  type DepartureReport,
  type Page,
  Problem,
  type SampleQuery,
  type SchemaProposal,
  type SeenType,
  type TrafficQuery,
} from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import type { Caller } from '@hookyard/platform';
import { SchemaChecker, TOO_COSTLY } from '@hookyard/schemas';
import { Database } from '@hookyard/store';
import { takeTurns } from '@hookyard/turns';
import { RegistryView } from '@hookyard/views';
import { Injectable } from '@nestjs/common';
import { type Checked, groupDepartures } from './group-departures.js';
import { inferSchema } from './infer-schema.js';
import { madeUpExample } from './made-up-example.js';
import { latestSamples, type Sample } from './real-events.js';
import { listSeenTypes } from './seen-types.js';

const SAMPLES = { events: 500, bytes: 2 * 2 ** 20 };
const LARGEST_EXAMPLE = 32 * 1024;
/** Checks go to their process a few at a time, and no more are begun after this long. */
const [CHECKED_AT_ONCE, CHECKING_MS] = [10, 3000];
const DRAFT = 'https://json-schema.org/draft/2020-12/schema';

/** Compares the log with the catalogue. A caller that spans accounts compares all their events with the shared one. */
@Injectable()
export class Traffic {
  constructor(
    private readonly database: Database,
    private readonly view: RegistryView,
    private readonly checker: SchemaChecker,
  ) {}

  async types(caller: Caller, query: TrafficQuery): Promise<Page<SeenType>> {
    await this.view.fresh();
    return caller
      .reads(this.database)
      .snapshot((sql) => listSeenTypes(sql, caller, this.view.catalogue, query));
  }

  async proposal(caller: Caller, query: SampleQuery): Promise<SchemaProposal> {
    const samples = await this.samples(caller, query);
    if (samples.length === 0) throw Problem.notFound('logged event of the type', query.type);
    const schema = await takeTurns(caller.payer, inferSchema(samples.map(({ data }) => data)), caller.signal);
    // Every account reads the shared catalogue, so an example for it must not be one account's data.
    const real =
      caller.scope === undefined
        ? undefined
        : samples.find(({ data }) => data.bytes.length <= LARGEST_EXAMPLE);
    return {
      type: query.type,
      samples: samples.length,
      schema: Json.fromText(JSON.stringify({ $schema: DRAFT, ...schema })),
      example: real?.data ?? Json.fromText(JSON.stringify(madeUpExample(schema))),
      exampleEvent: real?.event ?? null,
    };
  }

  async departures(caller: Caller, query: SampleQuery): Promise<DepartureReport> {
    const { type } = query;
    const { catalogue } = this.view;
    await this.view.fresh();
    const entry = catalogue.get(caller.scope ?? null, type);
    if (!entry) throw Problem.notFound('event type', type);
    if (!entry.schema) throw new Problem(409, 'no_schema', 'This event type has no schema to depart from.');
    // An account that has its own type of this name is not held to the shared one.
    const samples = (await this.samples(caller, query)).filter(
      ({ event }) => catalogue.get(event.account, type)?.shared === entry.shared,
    );
    const checked = await this.check(caller, type, entry.schema, samples);
    return { type, ...(await takeTurns(caller.payer, groupDepartures(checked), caller.signal)) };
  }

  private samples(caller: Caller, query: SampleQuery): Promise<Sample[]> {
    return caller.reads(this.database).snapshot((sql) => latestSamples(sql, caller, query, SAMPLES));
  }

  private async check(caller: Caller, type: string, schema: Json, samples: Sample[]): Promise<Checked[]> {
    const asker = { account: caller.payer, owner: `departures ${type}`, signal: caller.signal };
    const checked: Checked[] = [];
    const stopAt = Date.now() + CHECKING_MS;
    while (checked.length < samples.length && Date.now() < stopAt) {
      const some = samples.slice(checked.length, checked.length + CHECKED_AT_ONCE);
      const results = await this.checker.check(
        asker,
        some.map(({ data }) => ({ schema, data })),
      );
      checked.push(
        ...results.map((departures, index) => ({ event: (some[index] as Sample).event, departures })),
      );
      if (results.at(-1)?.[0]?.keyword === TOO_COSTLY) break;
    }
    return checked;
  }
}
