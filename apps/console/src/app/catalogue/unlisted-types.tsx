import { CircleCheck, Plus } from 'lucide-react';
import { Link } from 'react-router';
import { usePages } from '../data/queries';
import { route, useLinks } from '../navigation/paths';
import { useSession } from '../session/session';
import { count } from '../ui/amounts';
import { Button } from '../ui/button';
import { PagedTable } from '../ui/data-table';
import { useModal } from '../ui/modal';
import { Card } from '../ui/page';
import { Empty } from '../ui/states';
import { Time } from '../ui/time';
import { AdoptProposal } from './adopt-proposal';

export function UnlistedTypes() {
  const links = useLinks();
  const open = useModal();
  const admin = useSession().may('admin');
  const pages = usePages(
    ['unlisted types'],
    (api, cursor, signal) =>
      api.get('/v1/catalogue/traffic', { query: { catalogued: 'false', cursor }, signal }),
    false,
  );
  return (
    <Card
      title="In your traffic, but not in the catalogue"
      about="A schema for each is proposed from its latest events."
    >
      <PagedTable
        label="Types that the catalogue lacks"
        pages={pages}
        idOf={({ type }) => type}
        empty={
          <Empty icon={CircleCheck} title="No type is missing">
            One appears here when an event of a type that the catalogue lacks is handed in.
          </Empty>
        }
        columns={[
          {
            header: 'Type',
            cell: ({ type }) => <Link to={links.inThisAccount(route`/events?type=${type}`)}>{type}</Link>,
          },
          {
            header: 'Events',
            kind: 'number',
            cell: (seen) => count(seen.count) + (seen.countIsPartial ? '+' : ''),
          },
          { header: 'Last seen', kind: 'tight', cell: ({ lastSeenAt }) => <Time at={lastSeenAt} /> },
          {
            header: 'Actions',
            kind: 'actions',
            cell: ({ type }) => (
              <Button icon={admin ? Plus : undefined} onClick={() => open(<AdoptProposal name={type} />)}>
                {admin ? 'Add…' : 'See its schema'}
              </Button>
            ),
          },
        ]}
      />
    </Card>
  );
}
