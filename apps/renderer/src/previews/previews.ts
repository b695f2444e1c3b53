import {
  labelOf,
  type Mailbox,
  type Preview,
  previewRequest,
  type PreviewRequest,
  Problem,
  SAMPLE,
  sampleMailbox,
  type SamplesQuery,
  webhookDefaults,
  type WebhookState,
} from '@hookyard/contracts';
import { applySettings, type Edited, editWebhook, Endpoint } from '@hookyard/endpoint';
import { Json } from '@hookyard/json';
import { type Caller, readWithSample, Settings, Targets, Vault } from '@hookyard/platform';
import { takeTurns } from '@hookyard/turns';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable } from '@nestjs/common';
import type { Renderable } from '../events/accepted-event.js';
import { Renderer } from '../rendering/renderer.js';
import type { RenderSettings } from '../rendering/shape.js';
import { LoggedEvents } from './logged-events.js';
import {
  type RenderedSample,
  requestOf,
  sampleOf,
  SampleRenderer,
  SHOWN_REQUESTS,
} from './sample-renderer.js';

const SAMPLE_EVENTS = 3;
const MAX_SAMPLES = 20;

function firstOf(elements: Iterable<Json>, count: number): Json[] {
  const first: Json[] = [];
  for (const element of elements) if (first.push(element) === count) break;
  return first;
}

function previewOf(rendered: RenderedSample, webhook: RenderSettings, endpoint: Endpoint): Preview {
  const { source, parts, skipped, filterIgnored } = rendered;
  const preview: Preview = { requests: [], total: parts.length, skipped, failure: null };
  if (filterIgnored) preview.filterIgnored = true;
  for (const part of parts.slice(0, SHOWN_REQUESTS)) {
    const request = requestOf(source, webhook, endpoint, part);
    if ('error' in request) preview.failure ??= request;
    else
      preview.requests.push({
        row: part.row,
        method: 'POST',
        url: request.shown,
        headers: Object.fromEntries(request.headers),
        body: request.body.toString(),
      });
  }
  // A row that is not among those shown may fail too.
  const failing = parts.find(({ failure, values }) => failure ?? values.some((value) => 'fault' in value));
  const outcome = failing && requestOf(source, webhook, endpoint, failing);
  if (outcome && 'error' in outcome) preview.failure ??= outcome;
  return preview;
}

/** Renders with the code that deliveries use, and sends nothing. */
@Injectable()
export class Previews {
  constructor(
    private readonly view: RegistryView,
    private readonly vault: Vault,
    private readonly targets: Targets,
    private readonly renderer: Renderer,
    private readonly sampleRenderer: SampleRenderer,
    private readonly logged: LoggedEvents,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  async preview(caller: Caller, body: Buffer): Promise<Preview> {
    const { fields, sample } = await takeTurns(
      caller.payer,
      readWithSample(body, previewRequest, this.settings),
    );
    await this.view.sync();
    const saved = fields.webhook === undefined ? undefined : this.view.webhookFor(caller, fields.webhook);
    const account = saved?.account ?? caller.account;
    const mailbox = sampleMailbox(fields, sample, saved, (id) => this.view.mailbox(account, id));
    caller.checkMayKeepSecrets(fields.draft ?? {});
    const edited = await this.edit(saved, fields, mailbox);

    const webhook = { id: saved?.id ?? `wh_${SAMPLE}`, ...edited.fields };
    const choice = { sample, logged: fields.logged };
    const rendered = await this.sampleRenderer.render(webhook, mailbox, choice, caller.signal);
    if (!rendered)
      throw new Problem(
        404,
        'not_found',
        `The mailbox has no such event that "${labelOf(webhook)}" would take.`,
      );
    const preview = previewOf(rendered, webhook, new Endpoint(edited.secrets, webhook, true));
    if (fields.logged)
      preview.loggedEvent = { event: rendered.source.event.id, type: rendered.source.event.type };
    return preview;
  }

  /** What an automation service shows while a user sets up a trigger: recent bodies, or a made-up one. */
  async samples(
    { account, signal }: Caller,
    { mailbox: id, trigger, tableField, eventType }: SamplesQuery,
  ): Promise<Json[]> {
    await this.view.sync();
    const mailbox = this.view.mailbox(account, id);
    if (!mailbox) throw Problem.unknownMailbox(id);
    const patch = { trigger, tableField, eventTypes: eventType === undefined ? undefined : [eventType] };
    const webhook = {
      id: `wh_${SAMPLE}`,
      placeholders: [],
      ...applySettings(webhookDefaults, patch, [mailbox]),
    };
    const bodiesOf = async (source: Renderable): Promise<Json[]> =>
      (await this.renderer.render(source, webhook, signal)).parts.flatMap(({ body }) => {
        if (!body) return [];
        const json = new Json(body.bytes);
        // Those services run once for each element of an array.
        return json.kind === 'array' ? firstOf(json.elements(), MAX_SAMPLES) : json;
      });
    const recent = (
      await Promise.all((await this.logged.latest(mailbox, webhook, {}, SAMPLE_EVENTS, signal)).map(bodiesOf))
    ).flat();
    return recent.length > 0 ? recent.slice(0, MAX_SAMPLES) : bodiesOf(sampleOf(undefined, webhook, mailbox));
  }

  private async edit(
    saved: WebhookState | undefined,
    { draft = {} }: PreviewRequest,
    mailbox: Mailbox,
  ): Promise<Edited> {
    try {
      return await editWebhook(
        saved && { settings: saved, secrets: this.vault.open(saved) },
        draft,
        [mailbox],
        (target) => this.targets.refusalOf(mailbox.account, target),
      );
    } catch (error) {
      throw error instanceof Problem ? error.under('/draft') : error;
    }
  }
}
