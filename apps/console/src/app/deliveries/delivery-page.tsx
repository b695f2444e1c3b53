import { Link } from 'react-router';
import { useHasMailboxes } from '../data/directory';
import { useLinks, useSegment } from '../navigation/paths';
import { Copyable } from '../ui/copy';
import { Card, Facts, Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { Time } from '../ui/time';
import { WebhookLink } from '../webhooks/webhook-link';
import { DeliveryView, useDelivery } from './delivery-panel';

export function DeliveryPage() {
  const id = useSegment(1);
  const links = useLinks();
  const hasMailboxes = useHasMailboxes();
  return (
    <Page
      title="Delivery"
      crumbs={[
        ['Log', '/log'],
        ['Deliveries', '/log/deliveries'],
      ]}
      about={<Copyable text={id} what="id" />}
    >
      <Loaded query={useDelivery(id)}>
        {(delivery) => {
          const { account, mailbox, document, event } = delivery;
          return (
            <>
              <Card padded>
                <Facts
                  of={{
                    Webhook: <WebhookLink id={delivery.webhook} />,
                    Document: document && (
                      <Link to={links.document(account, mailbox, document)}>{document}</Link>
                    ),
                    Mailbox: hasMailboxes && mailbox,
                    Event: (
                      <Link to={links.event({ account, mailbox, id: event, type: delivery.eventType })}>
                        {event}
                      </Link>
                    ),
                    'Event type': <code>{delivery.eventType}</code>,
                    Row: delivery.row,
                    Created: <Time at={delivery.createdAt} />,
                  }}
                />
              </Card>
              <Card padded>
                <DeliveryView delivery={delivery} />
              </Card>
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
