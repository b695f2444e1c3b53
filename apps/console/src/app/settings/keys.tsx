import type { Schemas } from '@hookyard/sdk/client';
import { KeyRound, Pencil, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { editsOf } from '../data/edits';
import { SLOW_POLL_MS, usePages } from '../data/queries';
import { ActionMenu } from '../ui/action-menu';
import { ActionModal } from '../ui/action-modal';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Copyable } from '../ui/copy';
import { PagedTable } from '../ui/data-table';
import { optionsOf, SelectField, TextField } from '../ui/fields';
import { Modal, useModal } from '../ui/modal';
import { Card } from '../ui/page';
import { Empty } from '../ui/states';
import { Time } from '../ui/time';

type Key = Schemas['Key'];

export const ROLES: Record<Key['role'], { label: string; hint: string }> = {
  publish: { label: 'Publish', hint: 'Hands in events, and nothing else.' },
  read: { label: 'Read', hint: 'Reads everything but secrets.' },
  webhooks: {
    label: 'Webhooks',
    hint: 'Reads the log, manages webhooks and their signing secrets, and sends things again. It sees no flows, tables or keys.',
  },
  admin: { label: 'Admin', hint: 'Does everything in this account.' },
  support: { label: 'Support', hint: 'Reads and sends things again, across accounts.' },
};

function KeyForm({ stored }: { stored?: Key }) {
  const open = useModal();
  const [role, setRole] = useState(stored?.role ?? 'publish');
  const fields = (
    <>
      <TextField label="Name" name="name" defaultValue={stored?.name} placeholder="Backend" />
      <SelectField
        label="Role"
        name="role"
        value={role}
        onChoice={setRole}
        options={optionsOf(ROLES).filter(([each]) => each !== 'support')}
        hint={ROLES[role].hint}
      />
    </>
  );
  return stored ? (
    <ActionModal
      title={`Edit ${stored.name}`}
      verb="Save"
      done="Saved."
      act={(api, values) =>
        api.patch('/v1/keys/{id}', {
          path: { id: stored.id },
          body: editsOf(stored, { name: values.text('name'), role }),
        })
      }
    >
      {fields}
    </ActionModal>
  ) : (
    <ActionModal
      title="New key"
      verb="Create key"
      act={(api, values) => api.post('/v1/keys', { body: { name: values.text('name'), role } })}
      then={({ key, name, role: granted }) =>
        open(
          <Modal
            title="Copy the key now"
            about={`“${name}” has the ${ROLES[granted].label} role. It is stored only as a hash, so it cannot be shown again.`}
          >
            <Copyable boxed text={key} what="key" />
          </Modal>,
        )
      }
    >
      {fields}
    </ActionModal>
  );
}

export function Keys() {
  const open = useModal();
  const pages = usePages(['keys'], (api, cursor) => api.get('/v1/keys', { query: { cursor } }), SLOW_POLL_MS);
  const revoke = ({ id, name }: Key) =>
    open(
      <ActionModal
        title={`Revoke ${name}?`}
        about="It stops working within a second, and so do the portal links that it made. If you signed in with it, you are signed out."
        verb="Revoke key"
        danger
        act={(api) => api.delete('/v1/keys/{id}', { path: { id } })}
        done="The key was revoked."
      />,
    );
  return (
    <Card
      title="Keys"
      about="For the API and for this console."
      actions={
        <Button tone="primary" icon={Plus} onClick={() => open(<KeyForm />)}>
          New key
        </Button>
      }
    >
      <PagedTable
        label="Keys"
        pages={pages}
        idOf={({ id }) => id}
        empty={
          <Empty icon={KeyRound} title="No keys yet">
            Create one with the publish role for the product that hands in events.
          </Empty>
        }
        columns={[
          {
            header: 'Key',
            cell: ({ name, id }) => (
              <>
                <strong>{name}</strong>
                <span className="sub mono">{id}</span>
              </>
            ),
          },
          {
            header: 'Role',
            cell: ({ role }) => (
              <Badge tone={role === 'admin' ? 'info' : 'neutral'} label={ROLES[role].label} />
            ),
          },
          { header: 'Created', kind: 'tight', cell: ({ createdAt }) => <Time at={createdAt} /> },
          {
            header: 'Actions',
            kind: 'actions',
            cell: (key) => (
              <ActionMenu
                label={`Actions for ${key.name}`}
                items={[
                  { label: 'Edit…', icon: Pencil, run: () => open(<KeyForm stored={key} />) },
                  { label: 'Revoke…', icon: Trash2, danger: true, run: () => revoke(key) },
                ]}
              />
            ),
          },
        ]}
      />
    </Card>
  );
}
