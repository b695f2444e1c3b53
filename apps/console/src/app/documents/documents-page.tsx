import { FileText } from 'lucide-react';
import { Link } from 'react-router';
import { useMailboxes } from '../data/directory';
import { usePages } from '../data/queries';
import { curlOf } from '../deliveries/curl';
import { Payload } from '../json/payload';
import { useFilters } from '../navigation/filters';
import { useLinks } from '../navigation/paths';
import { ROOT } from '../navigation/root';
import { useSession } from '../session/session';
import { count } from '../ui/amounts';
import { PagedTable } from '../ui/data-table';
import { optionsOf } from '../ui/fields';
import { FilterBar, MailboxFilter, RangeFilter, Segments } from '../ui/filter-bar';
import { NothingFound } from '../ui/nothing-found';
import { Card, Page } from '../ui/page';
import { Time } from '../ui/time';
import { DOCUMENT_STATUSES, DocumentStatus, wentToNobody } from './status';

function NoDocuments() {
  const mailbox = useMailboxes().data?.[0]?.id;
  const offered = useSession().may('publish') && mailbox !== undefined;
  const example = curlOf({
    url: `${ROOT}v1/events`,
    headers: { Authorization: 'Bearer <your key>' },
    body: JSON.stringify({
      type: 'document.processed',
      mailbox,
      document: 'inv-1001',
      data: { total: 19.5 },
    }),
  });
  return (
    <NothingFound
      icon={FileText}
      title="No documents yet"
      action={offered && <Payload label="Example" text={example} />}
    >
      A document appears here as soon as an event about it is handed in.
    </NothingFound>
  );
}

export function DocumentsPage() {
  const filters = useFilters();
  const links = useLinks();
  const { account } = useSession();
  const status = filters.oneOf('status', DOCUMENT_STATUSES);
  const query = { ...filters.pick('mailbox', 'sent', 'from', 'to'), status };
  const pages = usePages(['documents', query], (api, cursor, signal) =>
    api.get('/v1/documents', { query: { ...query, cursor }, signal }),
  );
  return (
    <Page title="Documents" about="What came in, and whether it went out.">
      <FilterBar names={['status', 'sent', 'mailbox', 'from', 'to']}>
        <Segments<string>
          label="Status"
          value={query.sent === 'false' ? 'nobody' : (status ?? '')}
          options={[['', 'All'], ...optionsOf(DOCUMENT_STATUSES), ['nobody', 'Sent to nobody']]}
          onChoice={(choice) =>
            filters.set(
              choice === 'nobody'
                ? { status: 'processed', sent: 'false' }
                : { status: choice, sent: undefined },
            )
          }
        />
        <span className="break" />
        <MailboxFilter />
        <RangeFilter />
      </FilterBar>
      <Card>
        <PagedTable
          label="Documents"
          pages={pages}
          idOf={(row) => JSON.stringify([row.account, row.mailbox, row.id])}
          empty={
            Object.values(query).some(Boolean) ? (
              <NothingFound icon={FileText} title="No document matches">
                Clear a filter, or look further back.
              </NothingFound>
            ) : (
              <NoDocuments />
            )
          }
          columns={[
            {
              header: 'Document',
              cell: (row) => <Link to={links.document(row.account, row.mailbox, row.id)}>{row.id}</Link>,
            },
            {
              header: 'Status',
              cell: (row) => (
                <div title={wentToNobody(row) ? row.notSent[0]?.message : undefined}>
                  <DocumentStatus document={row} />
                </div>
              ),
            },
            account === undefined && { header: 'Account', cell: (row) => row.account },
            { header: 'Mailbox', cell: ({ mailbox }) => mailbox },
            { header: 'Delivered', kind: 'number', cell: ({ sent }) => count(sent) },
            { header: 'Received', kind: 'tight', cell: ({ receivedAt }) => <Time at={receivedAt} /> },
          ]}
        />
      </Card>
    </Page>
  );
}
