import type { Schemas } from '@hookyard/sdk/client';
import { RotateCw, ShieldCheck } from 'lucide-react';
import { usePages } from '../data/queries';
import { Payload } from '../json/payload';
import { useFilters } from '../navigation/filters';
import { useSession } from '../session/session';
import { ActionModal } from '../ui/action-modal';
import { counted, size } from '../ui/amounts';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { PagedTable } from '../ui/data-table';
import { Filter, FilterBar, RangeFilter } from '../ui/filter-bar';
import { Modal, useModal } from '../ui/modal';
import { NothingFound } from '../ui/nothing-found';
import { Card, Facts } from '../ui/page';
import { Time } from '../ui/time';

function Rejection({ rejection }: { rejection: Schemas['Rejection'] }) {
  const { detail, code, account, topic, partition, offset, key, retriedAt, value } = rejection;
  return (
    <Modal title="Rejected record" about={detail} wide>
      <Facts
        of={{
          Code: <code>{code}</code>,
          Account: account,
          Place: `${topic}, partition ${partition}, offset ${offset}`,
          Key: key,
          Size: size(rejection.size),
          'Tried again': retriedAt && <Time at={retriedAt} />,
        }}
      />
      <Payload label="Record" text={value} />
    </Modal>
  );
}

export function Rejections() {
  const resends = useSession().may('resend');
  const open = useModal();
  const query = useFilters().pick('code', 'from', 'to');
  const pages = usePages(['rejections', query], (api, cursor, signal) =>
    api.get('/v1/rejections', { query: { ...query, cursor, limit: 25 }, signal }),
  );
  const codes = [...new Set(pages.data?.map(({ code }) => code))];
  const retry = (
    <ActionModal
      title="Try these again?"
      about="Every rejected event that matches the filters is handed in again. Mend the cause first, such as a missing mailbox."
      verb="Try again"
      act={(api) => api.post('/v1/rejections/retry', { body: query })}
      done={({ total }) => `${counted(total, 'record is', 'records are')} being tried again.`}
    />
  );
  return (
    <>
      <FilterBar names={['code', 'from', 'to']}>
        <Filter name="code" label="Code" options={codes.map((code) => [code, code])} />
        <RangeFilter />
      </FilterBar>
      <Card
        title="Rejections"
        about="Kafka records that could not be handled."
        actions={
          resends &&
          codes.length > 0 && (
            <Button icon={RotateCw} onClick={() => open(retry)}>
              Try again…
            </Button>
          )
        }
      >
        <PagedTable
          label="Rejections"
          pages={pages}
          idOf={({ id }) => id}
          empty={
            <NothingFound icon={ShieldCheck} title="No rejections here">
              There is nothing to do. An event that is refused over HTTP is not listed: its sender is told
              why.
            </NothingFound>
          }
          columns={[
            {
              header: 'Cause',
              cell: (rejection) => (
                <button className="link" onClick={() => open(<Rejection rejection={rejection} />)}>
                  {rejection.detail}
                </button>
              ),
            },
            { header: 'Code', kind: 'tight', cell: ({ code }) => <Badge tone="danger" label={code} /> },
            { header: 'Topic', kind: 'tight', cell: ({ topic }) => <code>{topic}</code> },
            { header: 'When', kind: 'tight', cell: ({ at }) => <Time at={at} /> },
          ]}
        />
      </Card>
    </>
  );
}
