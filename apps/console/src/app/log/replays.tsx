import { Progress } from '@base-ui/react/progress';
import type { Schemas } from '@hookyard/sdk/client';
import { RotateCcw } from 'lucide-react';
import { useAction, usePages } from '../data/queries';
import { useSession } from '../session/session';
import { count } from '../ui/amounts';
import { Badge, type BadgeStyle } from '../ui/badge';
import { Button } from '../ui/button';
import { PagedTable } from '../ui/data-table';
import { useModal } from '../ui/modal';
import { Card } from '../ui/page';
import { Empty } from '../ui/states';
import { Time } from '../ui/time';
import { WebhookLink } from '../webhooks/webhook-link';
import { NewReplay, REPLAY_KINDS } from './new-replay';

const PROGRESS_MS = 1000;
const STATUSES: Record<Schemas['Replay']['status'], BadgeStyle> = {
  dry_run: { label: 'Counted', tone: 'neutral' },
  running: { label: 'Running', tone: 'info' },
  completed: { label: 'Completed', tone: 'success' },
  cancelled: { label: 'Cancelled', tone: 'neutral' },
};

function ReplayProgress({ replay: { done, total } }: { replay: Schemas['Replay'] }) {
  if (total === 0) return <span className="muted">Nothing to send</span>;
  return (
    <Progress.Root value={(done / total) * 100} aria-label="Replay progress" className="progress">
      <Progress.Track className="track">
        <Progress.Indicator className="indicator" />
      </Progress.Track>
      <span className="sub">
        {count(done)} of {count(total)} queued
      </span>
    </Progress.Root>
  );
}

export function Replays() {
  const resends = useSession().may('resend');
  const open = useModal();
  const pages = usePages(
    ['replays'],
    (api, cursor) => api.get('/v1/replays', { query: { cursor } }),
    PROGRESS_MS,
  );
  const cancel = useAction((api, id: string) => api.post('/v1/replays/{id}/cancel', { path: { id } }), {
    done: 'Stopped. What is already queued still goes out.',
  });
  return (
    <Card
      title="Replays"
      about="Time ranges that were sent again."
      actions={
        resends && (
          <Button tone="primary" icon={RotateCcw} onClick={() => open(<NewReplay />)}>
            New replay
          </Button>
        )
      }
    >
      <PagedTable
        label="Replays"
        pages={pages}
        idOf={({ id }) => id ?? ''}
        empty={
          <Empty icon={RotateCcw} title="No replays yet">
            After an endpoint's outage, start one to send what failed or was missed.
          </Empty>
        }
        columns={[
          {
            header: 'Webhook',
            cell: ({ webhook, which }) => (
              <>
                <WebhookLink id={webhook} />
                <span className="sub">{REPLAY_KINDS[which].label}</span>
              </>
            ),
          },
          {
            header: 'Range',
            cell: ({ from, to }) => (
              <>
                <Time at={from} /> to <Time at={to} />
              </>
            ),
          },
          { header: 'Progress', cell: (replay) => <ReplayProgress replay={replay} /> },
          { header: 'Status', kind: 'tight', cell: ({ status }) => <Badge {...STATUSES[status]} /> },
          resends && {
            header: 'Actions',
            kind: 'actions',
            cell: ({ id, status }) =>
              id && status === 'running' && <Button onClick={() => cancel.mutate(id)}>Stop</Button>,
          },
        ]}
      />
    </Card>
  );
}
