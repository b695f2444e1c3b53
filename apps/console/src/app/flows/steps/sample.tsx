import type { Schemas } from '@hookyard/sdk/client';
import { RadioTower } from 'lucide-react';
import { quote } from '../../deliveries/curl';
import { Copyable } from '../../ui/copy';
import { Select } from '../../ui/fields';
import type { Flow } from '../flow';
import { RunRequest } from '../run-request';
import { Empty } from '../../ui/states';

const EXAMPLE = '{"id":1001,"items":[{"sku":"A","price":7.00}]}';

export function FirstHook({ flow }: { flow: Flow }) {
  return (
    <div className="listening" role="status">
      <Empty
        icon={RadioTower}
        title="Waiting for the first hook"
        action={<Copyable boxed what="command" text={`curl ${quote(flow.url)} -d ${quote(EXAMPLE)}`} />}
      >
        Give the link to the sender, or try it from a terminal. The hook appears here as it arrives.
      </Empty>
    </div>
  );
}

export function Sample({
  flow,
  run,
  recent,
  choose,
}: {
  flow: Flow;
  run: string;
  recent: Schemas['Run'][];
  choose: (run: string) => void;
}) {
  return (
    <section className="padded stack" aria-label="Sample hook">
      <div className="row wrap">
        <span className="dot" data-tone="success">
          <RadioTower />
        </span>
        <h2 className="grow">Sample hook</h2>
        <Select
          aria-label="Hook to try the steps on"
          value={run}
          onChoice={choose}
          options={recent.map(({ id, receivedAt, status }) => [
            id,
            `${new Date(receivedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium', hourCycle: 'h23' })}${status === 'failed' ? ' · failed' : ''}`,
          ])}
        />
      </div>
      <RunRequest id={flow.id} run={run} />
    </section>
  );
}
