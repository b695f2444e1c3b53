import { BookMarked, Download, Plus } from 'lucide-react';
import { Link } from 'react-router';
import { useEventTypes } from '../data/directory';
import { useAction } from '../data/queries';
import { indent } from '../json/layout';
import { useLinks } from '../navigation/paths';
import { useSession } from '../session/session';
import { count } from '../ui/amounts';
import { Badge } from '../ui/badge';
import { Button, ButtonLink } from '../ui/button';
import { saveFile } from '../ui/copy';
import { DataTable } from '../ui/data-table';
import { Card, Page } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Time } from '../ui/time';
import { type Report, useRecentReports } from './departures';
import { schemaOf } from './event-type';
import { TypeBadges } from './type-badges';
import { UnlistedTypes } from './unlisted-types';

function Fit({ report }: { report: Report | undefined }) {
  if (!report?.checked) return 'Yes';
  if (report.departing === 0) return <Badge tone="success" label="Recent events fit" />;
  return (
    <Badge tone="warning" label={`Departures in ${count(report.departing)} of ${count(report.checked)}`} />
  );
}

export function CataloguePage() {
  const { may, account } = useSession();
  const links = useLinks();
  const types = useEventTypes();
  const reports = useRecentReports().data;
  const download = useAction((api) => api.get('/v1/catalogue/openapi.json'), {
    then: ({ text }) => saveFile('webhooks.openapi.json', new Blob([indent(text)])),
  });
  const create = may('admin') && (
    <ButtonLink tone="primary" icon={Plus} to="/catalogue/new">
      New event type
    </ButtonLink>
  );
  return (
    <Page
      title="Catalogue"
      about={
        account === undefined
          ? 'The event types that all accounts share. Choose an account to see its own too.'
          : 'The types of event that a webhook can subscribe to, and what their data looks like.'
      }
      actions={
        <>
          {Boolean(types.data?.length) && (
            <Button icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
              Download as OpenAPI
            </Button>
          )}
          {create}
        </>
      }
    >
      <Card>
        <Loaded query={types}>
          {(rows) => (
            <DataTable
              label="Event types"
              rows={rows}
              idOf={({ name }) => name}
              empty={
                <Empty icon={BookMarked} title="No event types yet" action={create}>
                  Events need no entry here to be sent. Once there is one, a webhook can subscribe only to
                  listed types, so that a misspelt name is caught.
                </Empty>
              }
              columns={[
                {
                  header: 'Type',
                  sortBy: ({ name }) => name,
                  cell: (type) => (
                    <>
                      <span className="row wrap">
                        <Link to={links.eventType(type.name)}>{type.name}</Link>
                        <TypeBadges type={type} />
                      </span>
                      {type.description && <span className="sub lines">{type.description}</span>}
                    </>
                  ),
                },
                {
                  header: 'Schema',
                  kind: 'tight',
                  cell: (type) =>
                    schemaOf(type) ? (
                      <Fit report={reports?.get(type.name)} />
                    ) : (
                      <span className="muted">None</span>
                    ),
                },
                { header: 'Examples', kind: 'number', cell: ({ examples }) => examples.length },
                {
                  header: 'Changed',
                  kind: 'tight',
                  sortBy: ({ updatedAt }) => updatedAt,
                  cell: ({ updatedAt }) => <Time at={updatedAt} />,
                },
              ]}
            />
          )}
        </Loaded>
      </Card>
      <UnlistedTypes />
    </Page>
  );
}
