import { useState } from 'react';
import { useNavigate } from 'react-router';
import { useWebhooks, webhookName } from '../data/directory';
import { useRead } from '../data/queries';
import { ActionModal } from '../ui/action-modal';
import { counted } from '../ui/amounts';
import { optionsOf, SelectField, TextField } from '../ui/fields';
import { Notice } from '../ui/states';
import { fromLocalInput, toLocalInput } from '../ui/time';

export const REPLAY_KINDS = {
  failed: {
    label: 'Failed deliveries',
    hint: 'Each is resent under its own id, unless a reprocess or a replay has mended it.',
  },
  missed: {
    label: 'Missed events',
    hint: 'Those that made no delivery for it, in the mailboxes where it is active now.',
  },
  undelivered: {
    label: 'Failed and missed',
    hint: 'The deliveries that failed in that time, and then the events that made none.',
  },
  all: { label: 'All events', hint: 'Under new ids, so the endpoint also gets again what it already has.' },
};

type Which = keyof typeof REPLAY_KINDS;

const DAY_MS = 86_400_000;

const WORDS = { title: 'Replay', about: 'Sends a time range to one webhook again, oldest first.' };
const WORDS_AFTER_ENABLING = {
  title: 'Replay what it missed?',
  about:
    'The webhook is enabled, and what was waiting goes out by itself. What failed, or came while it was disabled, needs a replay.',
  cancel: 'Not now',
};

const UNITS: Record<Which, [one: string, many?: string]> = {
  failed: ['delivery', 'deliveries'],
  missed: ['event'],
  undelivered: ['failed delivery or missed event', 'failed deliveries and missed events'],
  all: ['event'],
};

interface Props {
  webhook?: string;
  /** Set when the dialog follows enabling the webhook. It has the start of the outage, if that is known. */
  afterEnabling?: { from: string | undefined };
}

export function NewReplay({ webhook: given, afterEnabling }: Props) {
  const navigate = useNavigate();
  const { data: webhooks = [] } = useWebhooks();
  const [webhook, setWebhook] = useState(given ?? '');
  const [which, setWhich] = useState<Which>(afterEnabling ? 'undelivered' : 'failed');
  const outage = afterEnabling?.from;
  const [from, setFrom] = useState(() => toLocalInput(outage ?? Date.now() - DAY_MS));
  const [to, setTo] = useState('');
  // The field holds whole minutes, so the outage's exact start is used for as long as the field shows it.
  const start = outage && from === toLocalInput(outage) ? outage : fromLocalInput(from);
  const body = { webhook, which, from: start ?? '', to: fromLocalInput(to) };
  const dryRun = useRead(
    ['replay count', body],
    (api, signal) => api.post('/v1/replays', { body: { ...body, dryRun: true }, signal }),
    {
      enabled: webhook !== '' && body.from !== '',
    },
  );
  return (
    <ActionModal
      {...(afterEnabling ? WORDS_AFTER_ENABLING : WORDS)}
      verb="Start replay"
      act={(api) => api.post('/v1/replays', { body })}
      then={() => navigate('/log/replays')}
    >
      <SelectField
        label="Webhook"
        name="webhook"
        required
        value={webhook}
        onChoice={setWebhook}
        options={webhooks.map((each) => [each.id, webhookName(each)])}
      />
      <SelectField
        label="What to send"
        name="which"
        value={which}
        onChoice={setWhich}
        options={optionsOf(REPLAY_KINDS)}
        hint={REPLAY_KINDS[which].hint}
      />
      <div className="field-row">
        <TextField label="From" name="from" type="datetime-local" required value={from} onText={setFrom} />
        <TextField
          label="To"
          name="to"
          type="datetime-local"
          value={to}
          onText={setTo}
          hint="By default, now."
        />
      </div>
      {dryRun.data && <Notice tone="info">This covers {counted(dryRun.data.total, ...UNITS[which])}.</Notice>}
      {dryRun.error && <Notice tone="warning">{dryRun.error.message}</Notice>}
    </ActionModal>
  );
}
