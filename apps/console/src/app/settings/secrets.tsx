import { Signature } from 'lucide-react';
import { useWebhooks, webhookName } from '../data/directory';
import { ButtonLink } from '../ui/button';
import { DataTable } from '../ui/data-table';
import { Card } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { addressOf } from '../webhooks/destinations';
import { SigningSecret } from '../webhooks/signing-secret';

export function Secrets() {
  return (
    <Card
      title="Signing secrets"
      about="A receiver checks each request's webhook-signature with its webhook's secret. Any Standard Webhooks library can."
    >
      <Loaded query={useWebhooks()}>
        {(webhooks) => (
          <DataTable
            label="Signing secrets"
            rows={webhooks}
            idOf={({ id }) => id}
            empty={
              <Empty
                icon={Signature}
                title="No secrets yet"
                action={<ButtonLink to="/webhooks">Go to webhooks</ButtonLink>}
              >
                Each webhook gets its own when it is created.
              </Empty>
            }
            columns={[
              {
                header: 'Webhook',
                sortBy: webhookName,
                cell: (webhook) => (
                  <>
                    <strong>{webhookName(webhook)}</strong>
                    {webhook.name && <span className="sub mono lines">{addressOf(webhook)}</span>}
                  </>
                ),
              },
              { header: 'Secret', cell: ({ id }) => <SigningSecret id={id} /> },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
