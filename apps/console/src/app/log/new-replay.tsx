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
  all: { label: 'All events', hint: 'Under new ids, so the endpoint also gets again what it already has.' },
};

const DAY_MS = 86_400_000;

export function NewReplay({ webhook: given }: { webhook?: string }) {
  const navigate = useNavigate();
  const { data: webhooks = [] } = useWebhooks();
  const [webhook, setWebhook] = useState(given ?? '');
  const [which, setWhich] = useState<keyof typeof REPLAY_KINDS>('failed');
  const [from, setFrom] = useState(() => toLocalInput(Date.now() - DAY_MS));
  const [to, setTo] = useState('');
  const body = { webhook, which, from: fromLocalInput(from) ?? '', to: fromLocalInput(to) };
  const dryRun = useRead(
    ['replay count', body],
    (api, signal) => api.post('/v1/replays', { body: { ...body, dryRun: true }, signal }),
    {
      enabled: webhook !== '' && body.from !== '',
    },
  );
  return (
    <ActionModal
      title="Replay"
      about="Sends a time range to one webhook again, oldest first."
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
      {dryRun.data && (
        <Notice tone="info">
          This covers{' '}
          {which === 'failed'
            ? counted(dryRun.data.total, 'delivery', 'deliveries')
            : counted(dryRun.data.total, 'event')}
          .
        </Notice>
      )}
      {dryRun.error && <Notice tone="warning">{dryRun.error.message}</Notice>}
    </ActionModal>
  );
}
