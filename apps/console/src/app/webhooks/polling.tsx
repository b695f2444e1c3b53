import { Payload } from '../json/payload';
import { route } from '../navigation/paths';
import { useSampleCall } from '../deliveries/sample-call';
import { Card } from '../ui/page';

export function Polling({ id }: { id: string }) {
  const call = useSampleCall();
  const messages = route`v1/webhooks/${id}/messages`;
  return (
    <Card
      title="Fetching its messages"
      about="A fetch gives the oldest messages that are not acknowledged, and waits for one if there is none. Each comes again until its id is acknowledged. The key needs the webhooks role."
      padded
    >
      <Payload label="Fetch" text={call(`${messages}?limit=100&waitSeconds=20`)} />
      <Payload
        label="Acknowledge"
        text={call(`${messages}/ack`, JSON.stringify({ ids: ['<a message id>'] }))}
      />
    </Card>
  );
}
