import {
  type DeliveryFacts,
  type DeliveryRequest,
  type Failure,
  type Header,
  isTest,
  MASK,
  typeInHeader,
  type WebhookSecrets,
  type WebhookSettings,
} from '@hookyard/contracts';

import { authorizationOf } from './credentials/auth.js';
import { Masker } from './masking/masker.js';
import { secretTexts } from './masking/secret-texts.js';
import { Signer } from './signing/signer.js';
import { ECHOED_TASK_SIGN, taskSign, withTaskSign } from './signing/task-sign.js';
import { fillUrl, type FilledUrl } from './url/fill.js';
import { basicCredentials, parseUrl, placeholdersOf, type UrlTemplate } from './url/template.js';
import { maskUrl } from './url/url-secrets.js';

export interface WireRequest extends FilledUrl {
  origin: string;
  headers: Header[];
  body: Buffer;
}

export type DeliveryLabels = Pick<
  DeliveryFacts,
  'id' | 'eventType' | 'mailbox' | 'document' | 'trigger' | 'request'
>;

/** What a request is made from, beside its body. */
type RequestSource = { delivery: DeliveryLabels } & Pick<
  DeliveryRequest,
  'values' | 'via' | 'sampleDocument'
>;

function labelHeaders({ delivery, via, sampleDocument }: RequestSource): Header[] {
  const { trigger, eventType, mailbox } = delivery;
  const document = sampleDocument ?? delivery.document;
  const headers: Header[] = trigger === 'task' || trigger === 'event' ? [] : [['X-Parseur-Event', trigger]];
  headers.push(
    ['hookyard-event', typeInHeader(eventType)],
    ['hookyard-mailbox', encodeURIComponent(mailbox)],
  );
  if (document !== null) headers.push(['hookyard-document', encodeURIComponent(document)]);
  if (via !== undefined) headers.push(['hookyard-via', via]);
  if (isTest(delivery)) headers.push(['hookyard-test', 'true']);
  return headers;
}

/** Where the requests to a URL with no placeholder go. */
export function fixedAddressOf(template: UrlTemplate): Omit<WireRequest, 'headers' | 'body'> {
  const url = fillUrl(template, maskUrl(template).masked, []);
  if ('error' in url) throw new Error(url.detail);
  return { origin: template.origin, ...url };
}

/** A webhook's URL, headers and secrets, ready to make its requests and to mask its replies. */
export class Endpoint {
  readonly masker: Masker;
  private readonly template: UrlTemplate;
  private readonly masked: UrlTemplate;
  private readonly ownHeaders: Header[];
  private readonly ownNames: Set<string>;
  private readonly signer: Signer;
  /** Set if the URL has no placeholder. */
  private readonly fixedUrl: FilledUrl | Failure | undefined;

  /** With `masksSecrets`, its requests have a mask wherever a secret or a signature would be. */
  constructor(
    private readonly secrets: WebhookSecrets,
    { signatures }: Pick<WebhookSettings, 'signatures'>,
    private readonly masksSecrets = false,
  ) {
    this.template = parseUrl(secrets.url);
    this.masked = maskUrl(this.template).masked;
    this.masker = new Masker(
      secretTexts(this.template, secrets),
      secrets.token === null ? [] : [ECHOED_TASK_SIGN],
    );
    const credentials = basicCredentials(this.template);
    this.ownHeaders = secrets.headers.map(([name, value]) => [name, this.secret(value)]);
    if (credentials) this.ownHeaders.push(['Authorization', `Basic ${this.secret(credentials)}`]);
    const authorization = secrets.auth && authorizationOf(secrets.auth);
    if (authorization)
      this.ownHeaders.push(['Authorization', `${authorization[0]} ${this.secret(authorization[1])}`]);
    // A real request gets its access token as it is sent.
    else if (secrets.auth && masksSecrets) this.ownHeaders.push(['Authorization', `Bearer ${MASK}`]);
    this.ownNames = new Set(this.ownHeaders.map(([name]) => name.toLowerCase()));
    this.signer = new Signer(secrets, signatures, masksSecrets);
    if (placeholdersOf(this.template).length === 0) this.fixedUrl = fillUrl(this.template, this.masked, []);
  }

  request(source: RequestSource, rendered: Buffer, now: number, traceparent?: string): WireRequest | Failure {
    const { delivery, values } = source;
    const url = this.fixedUrl ?? fillUrl(this.template, this.masked, values);
    if ('error' in url) return url;
    const { token } = this.secrets;
    const timestamp = Math.floor(now / 1000);
    const isTask = delivery.trigger === 'task';
    const body = isTask
      ? withTaskSign(rendered, this.secret(taskSign(token ?? '', timestamp)), timestamp)
      : rendered;
    const defaults: Header[] = [
      ['Content-Type', isTask ? 'application/json; charset=utf-8' : 'application/json'],
      ['User-Agent', 'Hookyard'],
    ];
    if (traceparent) defaults.push(['traceparent', traceparent]);
    const headers: Header[] = [
      ...defaults.filter(([name]) => !this.ownNames.has(name.toLowerCase())),
      ...this.ownHeaders,
      ...labelHeaders(source),
      ['webhook-id', delivery.id],
      ['webhook-timestamp', String(timestamp)],
      ...this.signer.headers({ id: delivery.id, timestamp, body }, now),
    ];
    return { origin: this.template.origin, headers, body, path: url.path, shown: url.shown };
  }

  private secret(value: string): string {
    return this.masksSecrets ? MASK : value;
  }
}
