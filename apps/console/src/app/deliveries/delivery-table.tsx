import type { Query } from '@hookyard/sdk/client';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePages } from '../data/queries';
import { useLinks } from '../navigation/paths';
import { Badge, HttpStatus } from '../ui/badge';
import { PagedTable } from '../ui/data-table';
import { Time } from '../ui/time';
import { WebhookLink } from '../webhooks/webhook-link';
import { DELIVERY_STATUSES } from './status';

export function DeliveryTable({ query, empty }: { query: Query<'get', '/v1/deliveries'>; empty: ReactNode }) {
  const links = useLinks();
  const pages = usePages(['deliveries', query], (api, cursor, signal) =>
    api.get('/v1/deliveries', { query: { ...query, cursor }, signal }),
  );
  return (
    <PagedTable
      label="Deliveries"
      pages={pages}
      idOf={({ id }) => id}
      empty={empty}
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
