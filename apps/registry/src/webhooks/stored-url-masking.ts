import { maskCredentialUrls } from '@hookyard/contracts';
import { maskedParts } from '@hookyard/endpoint';
import { Vault } from '@hookyard/platform';
import { Database, type Sql } from '@hookyard/store';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Changes } from '../streams/changes.js';
import { webhooks } from '../streams/stores.js';

/** The URL in one event of a webhook's history, as a JSON string. */
interface StoredUrl {
  account: string;
  id: string;
  stream: number;
  version: number;
  url: string;
}

// This reads each event as text, because Postgres's JSON operators refuse a value that holds an escaped NUL.
const STORED_URLS = String.raw`
  select account, id, stream, e.version, url
  from registry.streams s join registry.events e on e.stream = s.seq,
    substring(event::text from '"url":("(?:[^"\\]|\\.)*")') as url
  where kind = 'webhook' and url is not null`;

function maskedJson(url: string): string {
  return JSON.stringify(maskCredentialUrls(JSON.parse(url) as string));
}

/**
 * A webhook's masked URL is stored unencrypted. At each start, this masks the URLs that were stored before their paths
 * were known to be credentials, in the webhooks and in their histories. It is no migration, because a restore from Kafka
 * can bring such a URL back, and because the other services must hear of the change.
 */
@Injectable()
export class StoredUrlMasking implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly vault: Vault,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const exposed = (await this.database.query<StoredUrl>(STORED_URLS)).filter(
      ({ url }) => url !== maskedJson(url),
    );
    for (const account of new Set(exposed.map((stored) => stored.account))) {
      await this.changes.commit(account, async (sql) => {
        for (const stored of exposed) if (stored.account === account) await this.mask(sql, stored);
      });
    }
  }

  private async mask(sql: Sql, { account, id, stream, version, url }: StoredUrl): Promise<void> {
    await sql.query(
      'update registry.events set event = replace(event::text, $3, $4)::json where (stream, version) = ($1, $2)',
      [stream, version, `"url":${url}`, `"url":${maskedJson(url)}`],
    );
    const webhook = await webhooks.find(sql, account, id);
    if (!webhook) return;
    const fields = { url: maskedParts(this.vault.open(webhook)).url };
    await webhooks.execute(sql, webhook, { type: 'change', fields }, 'an upgrade');
  }
}
