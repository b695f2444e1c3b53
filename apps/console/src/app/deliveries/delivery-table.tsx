import type { Query } from '@hookyard/sdk/client';
import { Send } from 'lucide-react';
import { Link } from 'react-router';
import { usePages } from '../data/queries';
import { useLinks } from '../navigation/paths';
import { Badge, HttpStatus } from '../ui/badge';
import { PagedTable } from '../ui/data-table';
import { Empty } from '../ui/states';
import { Time } from '../ui/time';
import { WebhookLink } from '../webhooks/webhook-link';
import { DELIVERY_STATUSES } from './status';

export function DeliveryTable({ query }: { query: Query<'get', '/v1/deliveries'> }) {
  const links = useLinks();
  const pages = usePages(['deliveries', query], (api, cursor, signal) =>
    api.get('/v1/deliveries', { query: { ...query, cursor }, signal }),
  );
  return (
    <PagedTable
      label="Deliveries"
      pages={pages}
      idOf={({ id }) => id}
      empty={
        <Empty icon={Send} title="No deliveries here">
          A delivery is made when an event meets an active webhook. Send a test, or look further back.
        </Empty>
      }
      columns={[
        {
          header: 'For',
          cell: ({ account, id, document, event, eventType }) => (
            <>
              <Link to={links.delivery(account, id)}>{document ?? event}</Link>
              <span className="sub">{eventType}</span>
            </>
          ),
        },
        { header: 'Status', kind: 'tight', cell: ({ status }) => <Badge {...DELIVERY_STATUSES[status]} /> },
        !query.webhook && { header: 'Webhook', cell: ({ webhook }) => <WebhookLink id={webhook} plain /> },
        {
          header: 'Answer',
          cell: ({ responseStatus, error, nextAttemptAt }) => (
            <>
              {responseStatus === null ? <code>{error ?? '–'}</code> : <HttpStatus status={responseStatus} />}
              {nextAttemptAt && (
                <span className="muted small">
                  {' '}
                  Retry <Time at={nextAttemptAt} relative />
                </span>
              )}
            </>
          ),
        },
        { header: 'Created', kind: 'tight', cell: ({ createdAt }) => <Time at={createdAt} /> },
      ]}
    />
  );
}
