import type {
  DeliveryDetail,
  DeliveryStatus,
  DeliverySummary,
  DocumentDetail,
  DocumentStatus,
  Webhook,
} from '@hookyard/contracts';
import type { Api } from './api.js';
import { eventually } from './eventually.js';

export const MAILBOX = 'invoices';

let count = 0;

/** A new account with an admin key and a mailbox, and the steps that most tests take in it. */
export class Tenant {
  private constructor(
    readonly id: string,
    readonly api: Api,
  ) {}

  static async create(operator: Api): Promise<Tenant> {
    const id = `account-${++count}`;
    await operator.post('/v1/accounts', { id, name: id });
    const { key } = await operator
      .withHeaders({ 'hookyard-account': id })
      .post<{ key: string }>('/v1/keys', { name: 'Test', role: 'admin' });
    const api = operator.withKey(key);
    await api.post('/v1/mailboxes', { id: MAILBOX, tableFields: ['Items'] });
    return new Tenant(id, api);
  }

  webhook(url: string, fields: object = {}): Promise<Webhook & { secret: string }> {
    return this.api.post('/v1/webhooks', { mailbox: MAILBOX, url, ...fields });
  }

  setActive(webhook: { id: string }, active: boolean, mailbox = MAILBOX): Promise<unknown> {
    return this.api.put(`/v1/mailboxes/${mailbox}/webhooks/${webhook.id}`, { active });
  }

  /** `data` is JSON text, so that its spelling is the test's. */
  send(document: string | undefined, data = '{}', fields: object = {}): Promise<{ id: string }> {
    const head = JSON.stringify({ type: 'document.processed', mailbox: MAILBOX, document, ...fields });
    return this.api.post('/v1/events', `${head.slice(0, -1)},"data":${data}}`);
  }

  /** Hands in `{"n":0}` and so on, in order, each as the document `doc-<n>`. */
  async sendMany(total: number, fields: object = {}): Promise<void> {
    const events = Array.from({ length: total }, (_, n) => ({
      type: 'document.processed',
      mailbox: MAILBOX,
      document: `doc-${n}`,
      data: { n },
      ...fields,
    }));
    for (let at = 0; at < total; at += 1000)
      await this.api.post('/v1/events/batch', events.slice(at, at + 1000));
  }

  /** Its deliveries of one status, once there are exactly this many. */
  deliveries(status: DeliveryStatus, count: number, deadlineMs?: number): Promise<DeliverySummary[]> {
    return eventually(
      async () => {
        const found = await this.api.all<DeliverySummary>(`/v1/deliveries?status=${status}`);
        if (found.length !== count)
          throw new Error(`${found.length} deliveries are ${status}, not ${count}.`);
        return found;
      },
      deadlineMs,
      500,
    );
  }

  /** The document, once it has this status. */
  document(id: string, status: DocumentStatus = 'processed', mailbox = MAILBOX): Promise<DocumentDetail> {
    return eventually(async () => {
      const found = await this.api.get<DocumentDetail>(`/v1/documents/${mailbox}/${encodeURIComponent(id)}`);
      if (found.status !== status) throw new Error(`Not ${status}: ${JSON.stringify(found.story, null, 2)}`);
      return found;
    });
  }

  /** The webhook's newest delivery, once it has this status. */
  delivery(webhook: { id: string }, status: DeliveryStatus, deadlineMs?: number): Promise<DeliveryDetail> {
    return eventually(async () => {
      const { items } = await this.api.get<{ items: { id: string }[] }>(
        `/v1/deliveries?webhook=${webhook.id}&limit=1`,
      );
      const found = await this.api.get<DeliveryDetail>(`/v1/deliveries/${items[0]?.id ?? 'none'}`);
      if (found.status !== status)
        throw new Error(`Not ${status}: ${JSON.stringify({ ...found, body: undefined }, null, 2)}`);
      return found;
    }, deadlineMs);
  }
}
