import type { Answer } from '@hookyard/sdk/client';
import { CircleCheck, Zap } from 'lucide-react';
import { Link } from 'react-router';
import { collect, useRead } from '../data/queries';
import { useLinks } from '../navigation/paths';
import { count, counted } from '../ui/amounts';
import { DataTable } from '../ui/data-table';
import { Card } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Time } from '../ui/time';

export type Report = Answer<'get', '/v1/catalogue/departures'>;

/** Each report checks many events, so the list of types asks for only this many. */
const MOST_REPORTS = 20;

/** The reports of the types with a schema that had events most recently, by name. */
export function useRecentReports() {
  return useRead(['recent departures'], async (api, signal) => {
    const seen = await collect(
      api.list('/v1/catalogue/traffic', { query: { catalogued: 'true', limit: 100 }, signal }),
    );
    const latest = seen
      .filter(({ hasSchema }) => hasSchema)
      .sort((one, other) => other.lastSeenAt.localeCompare(one.lastSeenAt))
      .slice(0, MOST_REPORTS);
    const reports = new Map<string, Report>();
    for (const { type } of latest)
      reports.set(type, await api.get('/v1/catalogue/departures', { query: { type }, signal }));
    return reports;
  });
}

function Groups({ report: { type, checked, groups } }: { report: Report }) {
  const links = useLinks();
  return (
    <DataTable
      label="Departures"
      rows={groups}
      idOf={(_, index) => String(index)}
      empty={
        checked === 0 ? (
          <Empty icon={Zap} title="No events to check">
            The log has no event of this type.
          </Empty>
        ) : (
          <Empty icon={CircleCheck} title="They all fit">
            None of them departs from the schema.
          </Empty>
        )
      }
      columns={[
        {
          header: 'Where',
          cell: ({ pointer, detail }) => (
            <>
              {pointer ? <code>{pointer}</code> : 'The data as a whole'}
              <span className="sub">{detail}</span>
            </>
          ),
        },
        { header: 'Events', kind: 'number', cell: (group) => count(group.count) },
        {
          header: 'Latest',
          kind: 'tight',
          cell: ({ events: [latest], lastSeenAt }) => (
            <>
              {latest && <Link to={links.event({ ...latest, type })}>Open the event</Link>}
              <span className="sub">
                <Time at={lastSeenAt} />
              </span>
            </>
          ),
        },
      ]}
    />
  );
}

export function Departures({ name }: { name: string }) {
  const query = useRead(['departures', name], (api, signal) =>
    api.get('/v1/catalogue/departures', { query: { type: name }, signal }),
  );
  const { checked = 0, departing = 0, moreGroups = 0 } = query.data ?? {};
  return (
    <Card
      title="Where recent events depart from the schema"
      about={
        checked > 0 &&
        `${count(departing)} of ${counted(checked, 'recent event')} ${departing === 1 ? 'does' : 'do'} not fit.`
      }
    >
      <Loaded query={query}>{(report) => <Groups report={report} />}</Loaded>
      {moreGroups > 0 && (
        <p className="more muted">
          {counted(moreGroups, 'rarer departure is', 'rarer departures are')} left out.
        </p>
      )}
    </Card>
  );
}
