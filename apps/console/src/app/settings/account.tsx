import { useState } from 'react';
import { useNavigate } from 'react-router';
import { useAction, useUncachedRead } from '../data/queries';
import { route } from '../navigation/paths';
import { useSession } from '../session/session';
import { ActionModal } from '../ui/action-modal';
import { Button } from '../ui/button';
import { Copyable } from '../ui/copy';
import { SelectField, TextField } from '../ui/fields';
import { Form, type FormValues, invalid } from '../ui/form';
import { useModal } from '../ui/modal';
import { ActionRow, Card } from '../ui/page';
import { Loaded } from '../ui/states';
import { Time } from '../ui/time';
import { ROLES } from './keys';

const LINK_ROLES = ['webhooks', 'read', 'admin'] as const;

export function NewAccount() {
  const navigate = useNavigate();
  const { unscoped } = useSession();
  return (
    <ActionModal
      title="New account"
      verb="Create account"
      act={(_, { text }) =>
        unscoped.post('/v1/accounts', { body: { id: text('id'), name: text('name') || null } })
      }
      then={({ id }) => navigate(route`/settings?account=${id}`)}
    >
      <TextField label="Id" name="id" placeholder="acme" hint="ASCII with no spaces. It cannot be changed." />
      <TextField label="Name" name="name" optional />
    </ActionModal>
  );
}

function DeleteAccount({ id }: { id: string }) {
  const navigate = useNavigate();
  return (
    <ActionModal
      title={`Delete the account ${id}?`}
      about="Its keys, mailboxes, webhooks, flows, tables and log are erased, and its id can never be used again."
      verb="Delete account"
      danger
      act={(api, values) => {
        if (values.text('id') !== id) throw invalid('/id', 'That is not the id of this account.');
        return api.delete('/v1/accounts/{id}', { path: { id } });
      }}
      done="The account was deleted."
      then={() => navigate('/?account=')}
    >
      <TextField label="Type its id to confirm" name="id" />
    </ActionModal>
  );
}

function PortalLink() {
  const [role, setRole] = useState<(typeof LINK_ROLES)[number]>('webhooks');
  const make = useAction(
    (api, values: FormValues) =>
      api.post('/v1/portal-links', {
        body: { role, expiresInSeconds: Number(values.text('expiresInSeconds')) },
      }),
    { inForm: true },
  );
  return (
    <Form error={make.error} onSubmit={make.mutate}>
      <SelectField
        label="Role"
        name="role"
        value={role}
        onChoice={setRole}
        options={LINK_ROLES.map((each) => [each, ROLES[each].label])}
        hint={ROLES[role].hint}
      />
      <SelectField
        label="Valid for"
        name="expiresInSeconds"
        options={[
          ['3600', 'An hour'],
          ['86400', 'A day'],
          ['604800', 'A week'],
        ]}
      />
      <div>
        <Button type="submit" busy={make.isPending}>
          Create link
        </Button>
      </div>
      {make.data && (
        <>
          <Copyable boxed text={make.data.url} what="portal link" />
          <p className="muted small">
            Treat it as a key. It works until <Time at={make.data.expiresAt} />.
          </p>
        </>
      )}
    </Form>
  );
}

export function AccountSettings() {
  const { account: id = '', may } = useSession();
  const open = useModal();
  const query = useUncachedRead(['account'], (api) => api.get('/v1/accounts/{id}', { path: { id } }));
  const rename = useAction(
    (api, values: FormValues) =>
      api.patch('/v1/accounts/{id}', { path: { id }, body: { name: values.text('name') } }),
    { done: 'Saved.', inForm: true },
  );
  return (
    <div className="columns">
      <div className="stack">
        <Card
          title="Account"
          about={
            <>
              Its id is <code>{id}</code>.
            </>
          }
          padded
        >
          <Loaded query={query}>
            {({ name }) => (
              <Form error={rename.error} onSubmit={rename.mutate}>
                <TextField label="Name" name="name" defaultValue={name} />
                <div>
                  <Button type="submit" tone="primary" busy={rename.isPending}>
                    Save
                  </Button>
                </div>
              </Form>
            )}
          </Loaded>
        </Card>
        {may('operate') && (
          <Card title="Operator" padded>
            <ActionRow title="Add an account" about="One for each tenant.">
              <Button onClick={() => open(<NewAccount />)}>New account</Button>
            </ActionRow>
            <ActionRow title="Delete this account" about="This erases all of its data.">
              <Button onClick={() => open(<DeleteAccount id={id} />)}>Delete…</Button>
            </ActionRow>
          </Card>
        )}
      </div>
      <Card
        title="Portal link"
        about="Opens this console for this account, for a short time and with no key."
        padded
      >
        <PortalLink />
      </Card>
    </div>
  );
}
