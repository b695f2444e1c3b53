import {
  channelsOf,
  type EventFacts,
  labelOf,
  listensTo,
  type Skip,
  type SkipReason,
  type WebhookState,
} from '@hookyard/contracts';

export interface Audience {
  active: WebhookState[];
  skips: Skip[];
}

/** How many webhooks a skip names. An account may have one for each of many mailboxes, too many for every story. */
const MAX_NAMED = 10;
const MAX_CACHED = 10_000;

export function skipOf(reason: SkipReason, webhooks: WebhookState[], count = webhooks.length): Skip {
  const named = webhooks.slice(0, MAX_NAMED).map((webhook) => ({ id: webhook.id, label: labelOf(webhook) }));
  return { reason, webhooks: named, more: count - named.length };
}

function audienceAmong(listening: WebhookState[], mailbox: string): Audience {
  const audience: Audience = { active: [], skips: [] };
  const neverActive: WebhookState[] = [];
  for (const webhook of listening) {
    if (webhook.pausedIn.includes(mailbox)) audience.skips.push(skipOf('paused', [webhook]));
    else if (!webhook.activeIn.includes(mailbox)) neverActive.push(webhook);
    else if (webhook.disabled) audience.skips.push(skipOf('disabled', [webhook]));
    else audience.active.push(webhook);
  }
  if (neverActive.length > 0) audience.skips.push(skipOf('paused', neverActive));
  return audience;
}

/** The webhooks that take one type, arranged so that an event's channels find theirs without a look at the others. */
class Listeners {
  private readonly open: WebhookState[] = [];
  private readonly channelled: WebhookState[] = [];
  private readonly byChannel = new Map<string, WebhookState[]>();
  /** The audience of an event that shares a channel with no webhook. */
  private readonly usual: Audience;

  constructor(
    listening: WebhookState[],
    private readonly mailbox: string,
  ) {
    for (const webhook of listening) {
      const channels = channelsOf(webhook);
      (channels.length > 0 ? this.channelled : this.open).push(webhook);
      for (const channel of channels)
        if (this.byChannel.get(channel)?.push(webhook) === undefined) this.byChannel.set(channel, [webhook]);
    }
    this.usual =
      listening.length > 0 ? this.audienceWith(new Set()) : { active: [], skips: [skipOf('no_webhook', [])] };
  }

  audienceOf(channels: readonly string[] | undefined): Audience {
    if (!channels || this.channelled.length === 0) return this.usual;
    return this.audienceWith(new Set(channels.flatMap((channel) => this.byChannel.get(channel) ?? [])));
  }

  private audienceWith(sharing: Set<WebhookState>): Audience {
    const audience = audienceAmong([...this.open, ...sharing], this.mailbox);
    const others = this.channelled
      .slice(0, sharing.size + MAX_NAMED)
      .filter((webhook) => !sharing.has(webhook));
    if (others.length > 0)
      audience.skips.push(skipOf('other_channel', others, this.channelled.length - sharing.size));
    return audience;
  }
}

const cache = new WeakMap<readonly WebhookState[], Map<string, Listeners>>();

/** Which of an account's webhooks get an event, and why the others do not. */
export function audienceOf(
  webhooks: readonly WebhookState[],
  { mailbox, type, channels }: Pick<EventFacts, 'mailbox' | 'type' | 'channels'>,
): Audience {
  const known = cache.get(webhooks) ?? new Map<string, Listeners>();
  const key = `${type} ${mailbox}`;
  let listeners = known.get(key);
  if (!listeners) {
    if (known.size >= MAX_CACHED) known.clear();
    listeners = new Listeners(
      webhooks.filter((webhook) => listensTo(webhook, type)),
      mailbox,
    );
    cache.set(webhooks, known.set(key, listeners));
  }
  return listeners.audienceOf(channels);
}
