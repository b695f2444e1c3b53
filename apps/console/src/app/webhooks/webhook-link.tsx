import { Link } from 'react-router';
import { useWebhooks, webhookName } from '../data/directory';
import { useLinks } from '../navigation/paths';

export function WebhookLink({ id, plain }: { id: string; plain?: boolean }) {
  const { data, isFetchedAfterMount } = useWebhooks();
  const links = useLinks();
  const webhook = data?.find((each) => each.id === id);
  if (!webhook)
    return (
      <span className="muted" title={id}>
        {data && isFetchedAfterMount ? 'Deleted webhook' : '…'}
      </span>
    );
  return plain ? webhookName(webhook) : <Link to={links.webhook(webhook)}>{webhookName(webhook)}</Link>;
}
