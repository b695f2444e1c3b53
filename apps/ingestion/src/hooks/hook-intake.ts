import { Bus } from '@hookyard/bus';
import {
  type FlowSecrets,
  hookReceived,
  type HookSecrets,
  type Link,
  Problem,
  viaOf,
} from '@hookyard/contracts';
import { Json } from '@hookyard/json';
import {
  Metrics,
  RateLimits,
  refusalOf,
  type RequestBody,
  Settings,
  tooLarge,
  Vault,
} from '@hookyard/platform';
import { atOnce, takeTurns, waitFor, type Work } from '@hookyard/turns';
import { LinkView, RegistryView } from '@hookyard/views';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Allowances } from '../limits/allowances.js';
import { groupFields } from './form-fields.js';
import { type HookBody, readHook } from './read-hook.js';
import { readUrlEncoded } from './read-url-encoded.js';
import { RefusalReporter } from './refusal-reporter.js';
import { bodyOf, queryTextOf } from './request-parts.js';
import { runIdOf } from './run-id.js';
import { SIGNATURE_FIELDS, verifyHook } from './verify.js';

export interface Answer {
  status: number;
  body: object;
}

const PROBE_ANSWER: Answer = { status: 200, body: { status: 'ready' } };

/** The flows service makes such a hook's row from its query, which is stored encrypted. */
const NO_BODY: HookBody = { body: Buffer.alloc(0), json: Json.fromText('{}') };

/** Whether a request with no body only checks that the link is there. Link checkers and browsers send these. */
function isProbe(request: FastifyRequest): boolean {
  const { method } = request;
  return method === 'HEAD' || method === 'OPTIONS' || (method === 'GET' && !queryTextOf(request));
}

/** The query of a hook that has no body is its data, so it is read as strictly as a form. */
function queryOf(request: FastifyRequest, hook: HookBody): unknown {
  if (hook !== NO_BODY) return request.query;
  return Object.fromEntries(atOnce(groupFields(atOnce(readUrlEncoded(queryTextOf(request), undefined)))));
}

/** Slack checks a URL by asking it to echo a challenge. That often happens before the flow has been given Slack's secret. */
function* challengeIn(json: Json): Work<string | undefined> {
  const fields = yield* json.pick(['type', 'challenge']);
  return fields.get('type')?.content === 'url_verification' ? fields.get('challenge')?.content : undefined;
}

/** Takes a request to a flow's link, and answers once Kafka has it. It needs no Postgres. */
@Injectable()
export class HookIntake {
  private readonly opened = new WeakMap<Link, FlowSecrets>();
  private readonly count: (outcome: 'accepted' | 'refused') => void;

  constructor(
    private readonly bus: Bus,
    private readonly links: LinkView,
    private readonly view: RegistryView,
    private readonly vault: Vault,
    private readonly refusals: RefusalReporter,
    private readonly rates: RateLimits,
    private readonly allowances: Allowances,
    metrics: Metrics,
    @Inject(Settings) private readonly settings: Settings,
  ) {
    this.count = metrics.counterBy('hooks', "Requests to flows' links.", 'outcome', ['accepted', 'refused']);
  }

  async receive(token: string, request: FastifyRequest): Promise<Answer> {
    const link = await this.links.find(token);
    if (link && !this.view.hasAccount(link.account)) await this.view.sync();
    if (!link || !this.view.hasAccount(link.account))
      throw new Problem(404, 'not_found', 'No flow has this link. It may have been replaced.');
    try {
      const body = await bodyOf(request, this.settings.HOOKYARD_MAX_EVENT_BYTES);
      if (body.received.length === 0 && isProbe(request)) return PROBE_ANSWER;
      this.rates.link.admit(link.id);
      return await takeTurns(link.account, this.accept(link, request, body, await body.inflate()));
    } catch (error) {
      const refusal = refusalOf(error);
      if (!refusal) throw error;
      this.count('refused');
      await this.refusals.report(link, request.method, refusal);
      throw error;
    }
  }

  /** Fastify refuses a body that is too large before `receive` is called, so that refusal is reported from here. */
  async reportTooLarge(token: string, method: string): Promise<void> {
    const link = await this.links.find(token).catch(() => undefined);
    if (link)
      await this.refusals.report(link, method, tooLarge('The body', this.settings.HOOKYARD_MAX_EVENT_BYTES));
  }

  private *accept(
    link: Link,
    request: FastifyRequest,
    received: RequestBody,
    inflated: Buffer,
  ): Work<Answer> {
    const { verify } = this.secretsOf(link);
    const header = (name: string): string | undefined => request.headers[name]?.toString();
    const read = (): Work<HookBody | undefined> =>
      readHook(received, inflated, this.settings.HOOKYARD_MAX_DEPTH);
    const signatureFields = verify && SIGNATURE_FIELDS[verify.scheme];
    const unverified = signatureFields ? yield* read() : undefined;
    const hasQuery = Boolean(queryTextOf(request));
    // A request with neither a body nor a query is a probe, and is not verified. A body of only space is verified first.
    if (verify && (inflated.length > 0 || hasQuery)) {
      const bodies = [...new Set([received.received, inflated])];
      const fields = unverified && (yield* unverified.json.pick(signatureFields ?? []));
      verifyHook({ header, bodies, fields }, verify, Date.now());
    }
    const hook = unverified ?? (yield* read()) ?? NO_BODY;
    if (hook === NO_BODY && !hasQuery) return PROBE_ANSWER;
    const challenge = header('x-slack-signature') && (yield* challengeIn(hook.json));
    if (challenge) return { status: 200, body: { challenge } };
    if (link.full)
      throw new Problem(
        429,
        'queue_full',
        "This flow's queue is at its queueLimit. Send this again later.",
      ).retryAfter(30);
    const id = yield* runIdOf(link.id, verify?.scheme, header, hook.json);
    this.allowances.admit(link.account, 1, hook.body.length);
    try {
      yield* waitFor(this.publish(link, id, request, hook));
    } catch (error) {
      this.allowances.refund(link.account, hook.body.length);
      throw error;
    }
    this.count('accepted');
    return {
      status: verify?.scheme === 'slack' || verify?.scheme === 'scrapestorm' ? 200 : 202,
      body: { id },
    };
  }

  private publish({ id: flow }: Link, id: string, request: FastifyRequest, hook: HookBody): Promise<void> {
    const [{ method, headers }, { body, json }] = [request, hook];
    const limit = this.settings.HOOKYARD_MAX_BODY_BYTES;
    if (json.bytes.length > limit) throw tooLarge('Read as JSON, the body', limit);
    const sealed = this.vault.seal(flow, { headers, query: queryOf(request, hook) } as HookSecrets);
    const via = viaOf(headers['hookyard-via']?.toString());
    const payload = json.bytes.equals(body) ? body : Buffer.concat([body, json.bytes]);
    return this.bus.publish([
      hookReceived.encode(
        { outcome: 'accepted', flow, id, method, sealed, via, bodySize: body.length },
        payload,
      ),
    ]);
  }

  private secretsOf(link: Link): FlowSecrets {
    let secrets = this.opened.get(link);
    if (!secrets) this.opened.set(link, (secrets = this.vault.openFlow(link)));
    return secrets;
  }
}
