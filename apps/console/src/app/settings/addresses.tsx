import { Globe } from 'lucide-react';
import { useRead } from '../data/queries';
import { Copyable, CopyButton } from '../ui/copy';
import { Card } from '../ui/page';
import { Empty, Loaded } from '../ui/states';

export function Addresses() {
  const query = useRead(['egress'], (api) => api.get('/v1/egress'));
  const all = query.data?.ips.join('\n');
  return (
    <Card
      title="Source addresses"
      about="Webhooks come from these addresses. Allow them in the receiver's firewall."
      padded
      actions={all && <CopyButton text={all} what="all addresses" />}
    >
      <Loaded query={query}>
        {({ ips }) =>
          ips.length > 0 ? (
            <ul className="row wrap">
              {ips.map((ip) => (
                <li key={ip}>
                  <Copyable boxed text={ip} what={ip} />
                </li>
              ))}
            </ul>
          ) : (
            <Empty icon={Globe} title="No addresses are published">
              The operator lists them in <code>HOOKYARD_EGRESS_IPS</code>. Until then, verify requests by
              their signature.
            </Empty>
          )
        }
      </Loaded>
    </Card>
  );
}
