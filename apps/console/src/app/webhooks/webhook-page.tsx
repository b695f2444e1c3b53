import type { Schemas } from '@hookyard/sdk/client';
import { Pencil, Send } from 'lucide-react';
import { useQueues, webhookName } from '../data/directory';
import { SLOW_POLL_MS, useAction, useRead } from '../data/queries';
import { DeliveryTable } from '../deliveries/delivery-table';
import { useFilters } from '../navigation/filters';
import { route, useLinks, useSegment } from '../navigation/paths';
import { RangeChoice, Traffic } from '../overview/traffic';
import { useSession } from '../session/session';
import { counted, duration } from '../ui/amounts';
import { Button, ButtonLink } from '../ui/button';
import { Copyable } from '../ui/copy';
import { Card, Facts, Page } from '../ui/page';
import { Empty, Loaded, Notice } from '../ui/states';
import { Sentence, Time } from '../ui/time';
import { PauseButton, WebhookMenu } from './controls';
import { AUTH_TYPES } from './form/credentials-draft';
import { LastFailure, WebhookStatus } from './health';
import { History } from './history';
import { describeSignatures } from './signatures';
import { PublicKey, SigningSecret } from './signing-secret';
import { TestResult } from './test-result';
import { TRIGGERS } from './triggers';
import { useWebhookCrumbs } from './webhooks-page';

function Details({ webhook }: { webhook: Schemas['Webhook'] }) {
  const { may } = useSession();
  const { id, headers, retry, ratePerSecond, filter, transform } = webhook;
  const delays = retry?.delays?.map((seconds) => duration(seconds * 1000));
  return (
    <Facts
      of={{
        Id: <Copyable text={id} what="id" />,
        Trigger: [TRIGGERS[webhook.trigger].label, webhook.tableField ?? webhook.eventTypes?.join(', ')]
          .filter(Boolean)
          .join(': '),
        'Active in': webhook.activeIn.join(', ') || 'No mailbox',
        'Signing secret': may('webhooks') && <SigningSecret key={id} id={id} />,
        'Public key': may('webhooks') && webhook.signatures.some(({ scheme }) => scheme === 'ed25519') && (
          <PublicKey id={id} />
        ),
        Signatures: describeSignatures(webhook.signatures),
        Authentication: webhook.auth && AUTH_TYPES[webhook.auth.type],
        TLS:
          [webhook.tls?.cert && 'Client certificate', webhook.tls?.ca && 'Private authority']
            .filter(Boolean)
            .join(', ') || null,
        Headers: Object.keys(headers).join(', ') || null,
        Retries: delays
          ? delays.length > 0
            ? `After ${delays.join(', ')}`
            : 'None'
          : 'On the default schedule',
        Limits: `${webhook.ordered ? 'In order' : `${webhook.maxConcurrency} at once`}${ratePerSecond ? `, ${ratePerSecond} a second` : ''}, ${webhook.timeoutSeconds} s to answer`,
        Filter: filter && <code className="lines">{filter.text}</code>,
        Transform: transform && <code className="lines">{transform}</code>,
        Created: <Time at={webhook.createdAt} />,
      }}
    />
  );
}

function Health({ webhook, queue }: { webhook: Schemas['Webhook']; queue: Schemas['Queue'] | undefined }) {
  return (
    <>
      {webhook.disabled && (
        <Notice tone="danger">
          It is disabled in every mailbox, and new events make no delivery. The history below says why.
        </Notice>
      )}
      {queue?.failingSince && (
        <Notice tone="danger">
          Failing since <Time at={queue.failingSince} />. <LastFailure webhook={webhook.id} />
        </Notice>
      )}
      {queue && queue.depth > 0 && (
        <Notice tone="warning">
          {counted(queue.depth, 'delivery is', 'deliveries are')} waiting. <Sentence text={queue.reason} />
        </Notice>
      )}
    </>
  );
}

export function WebhookPage() {
  const [mailbox, id] = [useSegment(1), useSegment(3)];
  const { may } = useSession();
  const filters = useFilters();
  const links = useLinks();
  const query = useRead(['webhook', id], (api) => api.get('/v1/webhooks/{id}', { path: { id } }), {
    pollMs: SLOW_POLL_MS,
  });
  const queue = useQueues(id).data?.[0];
  const test = useAction((api) => api.post('/v1/webhooks/{id}/test', { path: { id }, body: { mailbox } }), {
    then: ({ delivery }) => filters.set({ test: delivery }),
  });
  const found = query.data;
  return (
    <Page
      title={found ? webhookName(found) : 'Webhook'}
      crumbs={useWebhookCrumbs(mailbox)}
      badge={found && <WebhookStatus webhook={found} mailbox={mailbox} queue={queue} />}
      about={found?.name && <code>{found.url}</code>}
      actions={
        found && (
          <>
            <PauseButton webhook={found} mailbox={mailbox} />
            {may('webhooks') && (
              <Button icon={Send} busy={test.isPending} onClick={() => test.mutate()}>
                Send a test
              </Button>
            )}
            {may('webhooks') && (
              <ButtonLink icon={Pencil} to={route`/mailboxes/${mailbox}/webhooks/${id}/edit`}>
                Edit
              </ButtonLink>
            )}
            <WebhookMenu webhook={found} mailbox={mailbox} />
          </>
        )
      }
    >
      <Loaded query={query}>
        {(webhook) => (
          <>
            <Health webhook={webhook} queue={queue} />
            <Card padded>
              <Details webhook={webhook} />
            </Card>
            <div className="row between wrap">
              <h2>Traffic from all mailboxes</h2>
              <RangeChoice />
            </div>
            <Traffic webhook={id} next="Send a test, or hand in an event for a mailbox where it is active." />
            <Card
              title="Recent deliveries"
              actions={
                <ButtonLink to={links.inThisAccount(route`/log/deliveries?webhook=${id}`)}>
                  Filter in the log
                </ButtonLink>
              }
            >
              <DeliveryTable
                query={{ webhook: id, limit: 10 }}
                empty={
                  <Empty icon={Send} title="No deliveries yet">
                    Send a test, or hand in an event.
                  </Empty>
                }
              />
            </Card>
            <Card title="History">
              <History id={id} />
            </Card>
          </>
        )}
      </Loaded>
      <TestResult />
    </Page>
  );
}
