import { Pencil, Trash2, Webhook, Zap } from 'lucide-react';
import { useNavigate } from 'react-router';
import { DEFAULT_MAILBOX } from '../data/directory';
import { useRead } from '../data/queries';
import { Payload } from '../json/payload';
import { route, useLinks, useSegment } from '../navigation/paths';
import { useSession } from '../session/session';
import { ActionMenu } from '../ui/action-menu';
import { ActionModal } from '../ui/action-modal';
import { Button, ButtonLink } from '../ui/button';
import { useModal } from '../ui/modal';
import { Card, Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { AdoptProposal } from './adopt-proposal';
import { Departures } from './departures';
import { type EventType, schemaOf, useMayChange } from './event-type';
import { SharedNotice, TypeBadges } from './type-badges';

function DeleteType({ type: { name, shared } }: { type: EventType }) {
  const navigate = useNavigate();
  return (
    <ActionModal
      title={`Delete ${name}?`}
      about={`It leaves the catalogue${shared ? ' of every account' : ''}. Its events are still accepted, and the webhooks that have it go on getting them.`}
      verb="Delete event type"
      danger
      act={(api) => api.delete('/v1/event-types/{name}', { path: { name } })}
      done="The event type was deleted."
      then={() => navigate('/catalogue')}
    />
  );
}

function Actions({ type }: { type: EventType }) {
  const { may, account } = useSession();
  const links = useLinks();
  const open = useModal();
  const navigate = useNavigate();
  const changes = useMayChange()(type);
  const { name } = type;
  return (
    <>
      <ButtonLink icon={Zap} to={links.inThisAccount(route`/events?type=${name}`)}>
        See its events
      </ButtonLink>
      {changes && (
        <ButtonLink icon={Pencil} to={route`/catalogue/types/${name}/edit`}>
          Edit
        </ButtonLink>
      )}
      <ActionMenu
        label="More actions"
        items={[
          may('webhooks') &&
            account !== undefined &&
            !type.deprecated && {
              label: 'New webhook for it',
              icon: Webhook,
              run: () => navigate(route`/mailboxes/${DEFAULT_MAILBOX}/webhooks/new?type=${name}`),
            },
          changes && {
            label: 'Delete…',
            icon: Trash2,
            danger: true,
            run: () => open(<DeleteType type={type} />),
          },
        ]}
      />
    </>
  );
}

function Definition({ type }: { type: EventType }) {
  const { description, examples, enforce } = type;
  const schema = schemaOf(type);
  const open = useModal();
  const changes = useMayChange()(type);
  return (
    <>
      {description && (
        <Card padded>
          <p className="prose">{description}</p>
        </Card>
      )}
      <div className="columns">
        <Card
          title="Schema"
          actions={
            !schema &&
            changes && (
              <Button onClick={() => open(<AdoptProposal name={type.name} />)}>
                Propose one from traffic
              </Button>
            )
          }
          about={
            schema &&
            (enforce
              ? 'An event whose data does not fit is refused.'
              : 'An event whose data does not fit is still sent.')
          }
          padded
        >
          {schema ? (
            <Payload label="JSON Schema" text={schema} />
          ) : (
            <p className="muted">It has none, so any data fits.</p>
          )}
        </Card>
        <Card title="Examples" about={examples.length > 0 && 'Previews and tests use the first.'} padded>
          {examples.map(({ text }, index) => (
            <Payload key={index} label={`Example ${index + 1}`} text={text} />
          ))}
          {examples.length === 0 && <p className="muted">It has none.</p>}
        </Card>
      </div>
    </>
  );
}

export function TypePage() {
  const name = useSegment(2);
  const { account } = useSession();
  const query = useRead(['event type', name], (api) => api.get('/v1/event-types/{name}', { path: { name } }));
  const found = query.data;
  return (
    <Page
      title={name}
      crumbs={[['Catalogue', '/catalogue']]}
      badge={found && <TypeBadges type={found} />}
      actions={found && <Actions type={found} />}
    >
      <Loaded query={query}>
        {(type) => (
          <>
            {type.shared && account !== undefined && <SharedNotice />}
            <Definition type={type} />
            {schemaOf(type) && <Departures name={name} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
