import { Eye, SquareTerminal, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import { copyAsCurl } from '../../deliveries/copy-as-curl';
import { HeaderList, Payload } from '../../json/payload';
import { count } from '../../ui/amounts';
import { Badge } from '../../ui/badge';
import { IconButton } from '../../ui/button';
import { Select } from '../../ui/fields';
import { errorsOf } from '../../ui/form';
import { Card } from '../../ui/page';
import { Empty, Loaded, Notice } from '../../ui/states';
import type { Source, usePreview } from './preview';

type Preview = ReturnType<typeof usePreview>;

const SKIPS: Partial<Record<string, string>> = {
  filtered: 'it does not meet the filter',
  no_rows: 'its table has no rows',
  no_output: 'the transform gives no result',
};

function Requests({
  preview: { requests, total, skipped, failure, madeUp },
}: {
  preview: NonNullable<Preview['query']['data']>;
}) {
  const [chosen, choose] = useState(0);
  const index = chosen < requests.length ? chosen : 0;
  const request = requests[index];
  return (
    <>
      {madeUp && <p className="muted small">This uses made-up data.</p>}
      {skipped && (
        <Notice tone="info">Nothing would be sent for this one: {SKIPS[skipped] ?? skipped}.</Notice>
      )}
      {failure && <Notice tone="warning">This delivery would fail. {failure.detail}</Notice>}
      {total > 1 && (
        <Select
          aria-label="Request"
          value={String(index)}
          onChoice={(value) => choose(Number(value))}
          options={requests.map((_, each) => [String(each), `Request ${each + 1} of ${count(total)}`])}
        />
      )}
      {request && (
        <>
          <div className="row">
            <Badge tone="info" label={request.method} />
            <code className="grow">{request.url}</code>
            <IconButton label="Copy as curl" icon={SquareTerminal} onClick={() => copyAsCurl(request)} />
          </div>
          <HeaderList headers={request.headers} />
          <Payload label="Body" text={request.body} />
        </>
      )}
    </>
  );
}

export function PreviewCard({ preview: { query, enabled }, source }: { preview: Preview; source: Source }) {
  const errors = errorsOf(query.error);
  return (
    <Card
      title="Request preview"
      about="What would be sent, with secrets masked."
      padded
      actions={
        <Select
          aria-label="Preview with"
          value={source.value}
          options={source.options}
          onChoice={source.choose}
        />
      }
    >
      {!enabled && (
        <Empty icon={Eye} title="Enter a URL to see the request">
          The preview follows the form as you type. It sends nothing.
        </Empty>
      )}
      {enabled && errors.length > 0 && (
        <Empty icon={TriangleAlert} title="No request can be made yet">
          {errors[0]?.detail}
        </Empty>
      )}
      {enabled && errors.length === 0 && (
        <Loaded query={query}>{(preview) => <Requests preview={preview} />}</Loaded>
      )}
    </Card>
  );
}
