import type { DeliveryFacts, Failure, Header, UrlValue, WebhookSecrets } from '@hookyard/contracts';
import { valueOf } from './headers/parse-headers.js';
import { Masker } from './masking/masker.js';
import { secretTexts } from './masking/secret-texts.js';
import { sign } from './signing/signature.js';
import { fillUrl, type FilledUrl } from './url/fill.js';
import { basicCredentials, parseUrl, type UrlTemplate } from './url/template.js';
import { maskUrl } from './url/url-secrets.js';

export interface WireRequest extends FilledUrl {
  origin: string;
  headers: Header[];
  body: Buffer;
}

export type Labels = Pick<DeliveryFacts, 'id' | 'eventType' | 'mailbox' | 'document' | 'trigger'>;

/** A webhook's URL, headers and secrets, ready to make its requests and to mask its replies. */
export class Endpoint {
  readonly masker: Masker;
  private readonly template: UrlTemplate;
  private readonly masked: UrlTemplate;
  private readonly ownHeaders: Header[];

  constructor(private readonly secrets: WebhookSecrets) {
    this.template = parseUrl(secrets.url);
    this.masked = maskUrl(this.template).masked;
    this.masker = new Masker(secretTexts(this.template, secrets));
    const credentials = basicCredentials(this.template);
    this.ownHeaders = credentials
      ? [...secrets.headers, ['Authorization', `Basic ${credentials}`]]
      : secrets.headers;
  }

  request(delivery: Labels, values: UrlValue[], body: Buffer, now: number): WireRequest | Failure {
    const url = fillUrl(this.template, this.masked, values);
    if ('error' in url) return url;
    const timestamp = Math.floor(now / 1000);
    const defaults: Header[] = [
      ['Content-Type', 'application/json'],
      ['User-Agent', 'Hookyard'],
    ];
    const headers = defaults
      .filter(([name]) => valueOf(this.ownHeaders, name) === undefined)
      .concat(this.ownHeaders);
    headers.push(['X-Parseur-Event', delivery.trigger]);
    headers.push(
      ['hookyard-event', delivery.eventType],
      ['hookyard-mailbox', encodeURIComponent(delivery.mailbox)],
    );
    if (delivery.document !== null)
      headers.push(['hookyard-document', encodeURIComponent(delivery.document)]);
    headers.push(
      ['webhook-id', delivery.id],
      ['webhook-timestamp', String(timestamp)],
      ['webhook-signature', sign(this.secrets.secret, delivery.id, timestamp, body)],
    );
    return { origin: this.template.origin, headers, body, ...url };
  }
}
