import {
  deliveryId,
  labelOf,
  type Mailbox,
  type Preview,
  previewRequest,
  type PreviewRequest,
  Problem,
  SAMPLE,
  sampleEvent,
  type SamplesQuery,
  webhookDefaults,
  type WebhookState,
} from '@hookyard/contracts';
import { applySettings, type Edited, editWebhook, Endpoint } from '@hookyard/endpoint';
import type { Json } from '@hookyard/json';
import { type Caller, readWithSample, Settings, Targets, Vault } from '@hookyard/platform';
import { RegistryView } from '@hookyard/views';
import { Inject, Injectable } from '@nestjs/common';
import { factsOf, type Renderable } from '../events/accepted-event.js';
import { Renderer } from '../rendering/renderer.js';
import type { Rendering, RenderSettings } from '../rendering/build-parts.js';
import { LoggedEvents } from './logged-events.js';

const SHOWN_REQUESTS = 10;
const SAMPLE_EVENTS = 3;
const MAX_SAMPLES = 20;

type Target = Parameters<typeof sampleEvent>[1];

function sampleOf(given: Json | undefined, webhook: Target, { account, id }: Mailbox): Renderable {
  const input = sampleEvent(given, webhook, id);
  return {
    event: factsOf({ ...input, mailbox: id }, account, {
      id: SAMPLE,
      at: new Date().toISOString(),
      position: 0,
    }),
    data: input.data,
  };
}

function previewOf(
  { event }: Renderable,
  webhook: RenderSettings,
  endpoint: Endpoint,
  { parts, skipped }: Rendering,
): Preview {
  const preview: Preview = { requests: [], total: parts.length, skipped, failure: null };
  for (const { row, body, values, failure } of parts.slice(0, SHOWN_REQUESTS)) {
    const { mailbox, document, type: eventType } = event;
    const labels = {
      id: deliveryId(event.key, webhook.id, row, null),
      eventType,
      mailbox,
      document,
      trigger: webhook.trigger,
      request: null,
    };
    const request =
      failure ??
      endpoint.request(
        { delivery: labels, values, via: event.via ?? undefined },
        body?.bytes ?? Buffer.alloc(0),
        Date.now(),
      );
    if ('error' in request) preview.failure ??= request;
    else
      preview.requests.push({
        row,
        method: 'POST',
        url: request.shown,
        headers: Object.fromEntries(request.headers),
        body: request.body.toString(),
      });
  }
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
    private readonly logged: LoggedEvents,
    @Inject(Settings) private readonly settings: Settings,
  ) {}

  async preview(caller: Caller, body: Buffer): Promise<Preview> {
    const { fields, sample } = readWithSample(body, previewRequest, this.settings);
    if (sample && fields.logged)
      throw Problem.field('/logged', 'Give a sample event or a logged one, not both.');
    await this.view.sync();
    const saved = fields.webhook === undefined ? undefined : this.view.webhookFor(caller, fields.webhook);
    const mailbox = this.mailbox(
      saved?.account ?? caller.account,
      fields.mailbox ?? sample?.find('mailbox')?.content ?? saved?.mailbox,
    );
    caller.checkMayKeepSecrets(fields.draft ?? {});
    const edited = await this.edit(saved, fields, mailbox);

    const webhook = { id: saved?.id ?? `wh_${SAMPLE}`, ...edited.fields };
    const [source] = fields.logged
      ? await this.logged.latest(mailbox, webhook, fields.logged, 1)
      : [sampleOf(sample, webhook, mailbox)];
    if (!source)
      throw new Problem(
        404,
        'not_found',
        `The mailbox has no such event that "${labelOf(webhook)}" would take.`,
      );

    const rendering = await this.renderer.render(source, { ...webhook, id: mailbox.account }, 'preview');
    return previewOf(source, webhook, new Endpoint(edited.secrets, true), rendering);
  }

  /** What an automation service shows while a user sets up a trigger: recent bodies, or a made-up one. */
  async samples(
    { account }: Caller,
    { mailbox: id, trigger, tableField, eventType }: SamplesQuery,
  ): Promise<Json[]> {
    await this.view.sync();
    const mailbox = this.mailbox(account, id);
    const patch = { trigger, tableField, eventTypes: eventType === undefined ? undefined : [eventType] };
    const webhook = {
      id: `wh_${SAMPLE}`,
      placeholders: [],
      ...applySettings(webhookDefaults, patch, [mailbox]),
    };
    const bodiesOf = async (source: Renderable): Promise<Json[]> =>
      (await this.renderer.render(source, webhook)).parts.flatMap(({ body }) => {
        // Those services run once for each element of an array.
        if (body?.kind === 'array') return [...body.elements()];
        return body ?? [];
      });
    const recent = (
      await Promise.all((await this.logged.latest(mailbox, webhook, {}, SAMPLE_EVENTS)).map(bodiesOf))
    ).flat();
    return recent.length > 0 ? recent.slice(0, MAX_SAMPLES) : bodiesOf(sampleOf(undefined, webhook, mailbox));
  }

  private mailbox(account: string, id: string | undefined): Mailbox {
    if (id === undefined)
      throw Problem.field('/mailbox', 'Name a saved webhook, or a mailbox for the draft.');
    const mailbox = this.view.mailbox(account, id);
    if (!mailbox) throw Problem.unknownMailbox(id);
    return mailbox;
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
