import type { Schemas } from '@hookyard/sdk/client';
import { SearchX } from 'lucide-react';
import { useEffect } from 'react';
import { Link } from 'react-router';
import { useWebhooks, webhookName } from '../data/directory';
import { usePages } from '../data/queries';
import { DELIVERY_STATUSES } from '../deliveries/status';
import { DOCUMENT_STATUSES } from '../documents/status';
import { useFilters } from '../navigation/filters';
import { route, useLinks } from '../navigation/paths';
import { useSession } from '../session/session';
import { Badge, type BadgeStyle } from '../ui/badge';
import { More } from '../ui/data-table';
import { FilterBar, RangeFilter } from '../ui/filter-bar';
import { NothingFound, Scope } from '../ui/nothing-found';
import { Card } from '../ui/page';
import { Loaded, Loading, Notice } from '../ui/states';
import { Time } from '../ui/time';
import { Timeline } from './timeline';

type Hit = Schemas['SearchHit'];

const STATUSES: Partial<Record<string, BadgeStyle>> = { ...DOCUMENT_STATUSES, ...DELIVERY_STATUSES };
const keyOf = ({ kind, account, mailbox, id }: Hit) => JSON.stringify([kind, account, mailbox, id]);

function Excerpt({ text, q }: { text: string; q: string }) {
  const [before, match, ...after] = text.split(
    new RegExp(`(${q.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')})`, 'i'),
  );
  return (
    <code className="muted">
      {before}
      {match && <mark>{match}</mark>}
      {after.join('')}
    </code>
  );
}

function Found({ hit, q }: { hit: Hit; q: string }) {
  const links = useLinks();
  const spans = useSession().account === undefined;
  const { kind, id, account, mailbox, status, excerpt, detail, story } = hit;
  const to = {
    document: links.document(account ?? '', mailbox ?? '', id),
    delivery: links.delivery(account ?? '', id),
    event: route`/log?event=${id}`,
    rejection: route`/log/rejections?code=${status ?? ''}`,
  }[kind];
  return (
    <Card>
      <div className="hit">
        <div className="row wrap">
          <span className="muted capital">{kind}</span>
          <h2>
            <Link to={to}>{id}</Link>
          </h2>
          {status && <Badge {...(STATUSES[status] ?? { tone: 'danger', label: status })} />}
          <span className="muted small push">
            {spans && account && `${account} · `}
            {mailbox && `${mailbox} · `}
            <Time at={hit.at} />
          </span>
        </div>
        {excerpt && <Excerpt text={excerpt} q={q} />}
        {detail && <p>{detail}</p>}
      </div>
      {story.length > 0 && <Timeline entries={story} />}
    </Card>
  );
}

export function SearchResults({ q }: { q: string }) {
  const query = { q, ...useFilters().pick('from', 'to'), limit: 20 };
  const pages = usePages(
    ['search', query],
    (api, cursor, signal) => api.get('/v1/search', { query: { ...query, cursor }, signal }),
    false,
  );
  const webhook = useWebhooks().data?.find(({ id }) => id === q);
  const { hasNextPage, isFetching, isError, fetchNextPage, dataUpdatedAt } = pages;
  // One search call scans a limited number of events, so an empty page with a next cursor does not yet mean no match.
  const scanning = pages.data?.length === 0 && hasNextPage && !isError;
  useEffect(() => {
    if (scanning && !isFetching) void fetchNextPage();
  }, [scanning, isFetching, fetchNextPage, dataUpdatedAt]);
  return (
    <>
      <FilterBar names={['q', 'from', 'to']}>
        <RangeFilter />
      </FilterBar>
      {webhook && (
        <Notice tone="info">
          This is the id of a webhook.{' '}
          <Link to={route`/log?webhook=${q}`}>See the entries of {webhookName(webhook)}.</Link>
        </Notice>
      )}
      <Loaded query={pages}>
        {(hits) => {
          if (scanning) return <Loading />;
          if (hits.length > 0)
            return (
              <>
                <Scope />
                {[...new Map(hits.map((hit) => [keyOf(hit), hit]))].map(([key, hit]) => (
                  <Found key={key} hit={hit} q={q} />
                ))}
              </>
            );
          return (
            !webhook &&
            !hasNextPage && (
              <Card>
                <NothingFound icon={SearchX} title={`Nothing in the log holds “${q}”`}>
                  If it was handed in here, it has expired from the log or was erased. Try a shorter part of
                  it.
                </NothingFound>
              </Card>
            )
          );
        }}
      </Loaded>
      {!scanning && <More pages={pages} label="Search further back" />}
    </>
  );
}
