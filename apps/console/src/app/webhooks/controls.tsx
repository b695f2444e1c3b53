import type { Schemas } from '@hookyard/sdk/client';
import { Ban, CirclePlay, Hand, Pause, Pencil, Play, RotateCcw, Trash2 } from 'lucide-react';
import { useNavigate } from 'react-router';
import { useHasMailboxes, webhookName } from '../data/directory';
import { useAction } from '../data/queries';
import { NewReplay } from '../log/new-replay';
import { route } from '../navigation/paths';
import { useSession } from '../session/session';
import { ActionMenu } from '../ui/action-menu';
import { ActionModal } from '../ui/action-modal';
import { Button } from '../ui/button';
import { useModal } from '../ui/modal';
import { Notice } from '../ui/states';
import { useEnable } from './enable';

interface Props {
  webhook: Schemas['Webhook'];
  mailbox: string;
}

export function PauseButton({ webhook: { id, activeIn }, mailbox }: Props) {
  const where = useHasMailboxes() ? ' in this mailbox. Other mailboxes are not affected' : '';
  const active = activeIn.includes(mailbox);
  const toggle = useAction(
    (api) =>
      api.put('/v1/mailboxes/{mailbox}/webhooks/{id}', { path: { mailbox, id }, body: { active: !active } }),
    {
      done: (now) => `${now.active ? 'Active' : 'Paused'}${where}.`,
    },
  );
  if (!useSession().may('webhooks')) return null;
  return (
    <Button icon={active ? Pause : Play} busy={toggle.isPending} onClick={() => toggle.mutate()}>
      {active ? 'Pause' : 'Activate'}
    </Button>
  );
}

function DeleteWebhook({ webhook, mailbox }: Props) {
  const navigate = useNavigate();
  const hasMailboxes = useHasMailboxes();
  const elsewhere = webhook.activeIn.filter((id) => id !== mailbox);
  return (
    <ActionModal
      title={`Delete ${webhookName(webhook)}?`}
      about={`Its waiting deliveries are cancelled, and its signing secret is lost. To stop it only ${hasMailboxes ? 'here' : 'for now'}, pause it.`}
      verb={hasMailboxes ? 'Delete everywhere' : 'Delete webhook'}
      danger
      act={(api) => api.delete('/v1/webhooks/{id}', { path: { id: webhook.id } })}
      done="The webhook was deleted."
      then={() => navigate(route`/mailboxes/${mailbox}/webhooks`)}
    >
      {hasMailboxes && (
        <Notice tone="warning">
          This deletes it from every mailbox of the account.
          {elsewhere.length > 0 && ` It is also active in: ${elsewhere.join(', ')}.`}
        </Notice>
      )}
    </ActionModal>
  );
}

export function WebhookMenu({ webhook, mailbox }: Props) {
  const { may } = useSession();
  const open = useModal();
  const navigate = useNavigate();
  const everywhere = useHasMailboxes() ? ' in every mailbox' : '';
  const { id, held, disabled } = webhook;
  const change = useAction(
    (api, body: { held?: boolean; disabled?: boolean }) =>
      api.patch('/v1/webhooks/{id}', { path: { id }, body }),
    {
      done: `Changed${everywhere}.`,
    },
  );
  const enable = useEnable(webhook.id);
  const manages = may('webhooks');
  return (
    <ActionMenu
      label={`Actions for ${webhookName(webhook)}`}
      items={[
        manages && {
          label: 'Edit',
          icon: Pencil,
          run: () => navigate(route`/mailboxes/${mailbox}/webhooks/${id}/edit`),
        },
        manages && {
          ...(held
            ? { label: 'Release', hint: 'Send what has been waiting', icon: CirclePlay }
            : { label: 'Hold', hint: 'Keep deliveries waiting until released', icon: Hand }),
          run: () => change.mutate({ held: !held }),
        },
        manages &&
          (disabled
            ? {
                label: 'Enable',
                hint: 'Take new events again, and choose what to replay',
                icon: CirclePlay,
                run: () => enable.mutate(),
              }
            : {
                label: 'Disable',
                hint: `Stop taking new events${everywhere}`,
                icon: Ban,
                run: () => change.mutate({ disabled: true }),
              }),
        may('resend') && { label: 'Replay…', icon: RotateCcw, run: () => open(<NewReplay webhook={id} />) },
        manages && {
          label: 'Delete…',
          icon: Trash2,
          danger: true,
          run: () => open(<DeleteWebhook webhook={webhook} mailbox={mailbox} />),
        },
      ]}
    />
  );
}
