import { useState } from 'react';
import { useNavigate } from 'react-router';
import { editsOf } from '../data/edits';
import { useAction } from '../data/queries';
import { MASK, secretOf } from '../secrets/secret';
import { SecretField } from '../secrets/secret-field';
import { ActionModal } from '../ui/action-modal';
import { Button } from '../ui/button';
import { optionsOf, SelectField, TextField } from '../ui/fields';
import { Form } from '../ui/form';
import { useModal } from '../ui/modal';
import { ActionRow, Card } from '../ui/page';
import { type Flow, useFlow } from './flow';

type Scheme = NonNullable<Flow['verify']>['scheme'];

export const SCHEMES: Record<Scheme, string> = {
  'standard-webhooks': 'Standard Webhooks (Svix, Hookyard)',
  github: 'GitHub',
  stripe: 'Stripe',
  shopify: 'Shopify',
  slack: 'Slack',
  scrapestorm: 'ScrapeStorm',
  basic: 'Basic authentication',
  hmac: 'Another HMAC',
};

function draftOf({ name, verify, queueLimit }: Flow) {
  const scheme: Scheme | '' = verify?.scheme ?? '';
  return {
    name,
    queueLimit: String(queueLimit),
    scheme,
    secret: secretOf(verify?.secret),
    header: verify?.header ?? '',
    hash: (verify?.hash ?? 'sha256') as 'sha1' | 'sha256' | 'sha512',
    encoding: (verify?.encoding ?? 'hex') as 'hex' | 'base64',
  } as const;
}
type Draft = ReturnType<typeof draftOf>;

function settingsOf({ name, queueLimit, scheme, secret, ...hmac }: Draft) {
  return {
    name,
    queueLimit: Number(queueLimit),
    verify: scheme ? { scheme, secret: secret ?? MASK, ...(scheme === 'hmac' && hmac) } : null,
  };
}

function SettingsForm({ flow }: { flow: Flow }) {
  const [stored, setStored] = useState(() => draftOf(flow));
  const [draft, setDraft] = useState(stored);
  const edit = (changes: Partial<Draft>) => setDraft((last) => ({ ...last, ...changes }));
  const { scheme } = draft;
  const save = useAction(
    (api) =>
      api.patch('/v1/flows/{id}', {
        path: { id: flow.id },
        body: editsOf(settingsOf(stored), settingsOf(draft)),
      }),
    {
      done: 'Saved.',
      inForm: true,
      then: (saved) => {
        setStored(draftOf(saved));
        setDraft(draftOf(saved));
      },
    },
  );
  return (
    <Form error={save.error} onSubmit={() => save.mutate()}>
      <TextField label="Name" name="name" value={draft.name} onText={(name) => edit({ name })} />
      <SelectField<Scheme | ''>
        label="Check the sender"
        pointer="/verify/scheme"
        value={scheme}
        onChoice={(chosen) => edit({ scheme: chosen })}
        options={[['', 'No check: the link is the secret'], ...optionsOf(SCHEMES)]}
        hint="A request that fails the check gets 401, and is listed under Refusals."
      />
      {scheme && (
        <SecretField
          stored={stored.secret === null}
          label={scheme === 'basic' ? 'User and password' : 'Secret'}
          name="secret"
          pointer="/verify/secret"
          value={draft.secret}
          onValue={(secret) => edit({ secret })}
          placeholder={scheme === 'basic' ? 'user:password' : undefined}
          hint="As the sender shows it."
        />
      )}
      {scheme === 'hmac' && (
        <div className="field-row">
          <TextField
            label="Header"
            name="header"
            pointer="/verify/header"
            value={draft.header}
            onText={(header) => edit({ header })}
            placeholder="X-Signature"
          />
          <SelectField
            label="Hash"
            name="hash"
            value={draft.hash}
            onChoice={(hash) => edit({ hash })}
            options={[
              ['sha256', 'SHA-256'],
              ['sha1', 'SHA-1'],
              ['sha512', 'SHA-512'],
            ]}
          />
          <SelectField
            label="Encoding"
            name="encoding"
            value={draft.encoding}
            onChoice={(encoding) => edit({ encoding })}
            options={[
              ['hex', 'Hex'],
              ['base64', 'Base64'],
            ]}
          />
        </div>
      )}
      <TextField
        label="Queue limit"
        name="queueLimit"
        type="number"
        required
        value={draft.queueLimit}
        onText={(queueLimit) => edit({ queueLimit })}
        hint="With this many hooks waiting, senders get 429."
      />
      <div>
        <Button type="submit" tone="primary" busy={save.isPending}>
          Save
        </Button>
      </div>
    </Form>
  );
}

export function FlowSettings() {
  const flow = useFlow();
  const open = useModal();
  const navigate = useNavigate();
  const path = { id: flow.id };
  const rotate = (
    <ActionModal
      title="Replace the link?"
      about="The old link stops working at once. Give every sender the new one."
      verb="Replace link"
      danger
      act={(api) => api.post('/v1/flows/{id}/link/rotate', { path })}
      done="The flow has a new link."
    />
  );
  const remove = (
    <ActionModal
      title={`Delete ${flow.name}?`}
      about="Its link stops working, and its hooks are deleted. Its tables stay."
      verb="Delete flow"
      danger
      act={(api) => api.delete('/v1/flows/{id}', { path })}
      done="The flow was deleted."
      then={() => navigate('/flows')}
    />
  );
  return (
    <div className="columns">
      <Card title="Settings" padded>
        <SettingsForm flow={flow} />
      </Card>
      <Card title="Cannot be undone" padded>
        <ActionRow title="Replace the link" about="For when it has leaked.">
          <Button onClick={() => open(rotate)}>Replace…</Button>
        </ActionRow>
        <ActionRow title="Delete the flow" about="Its tables stay.">
          <Button onClick={() => open(remove)}>Delete…</Button>
        </ActionRow>
      </Card>
    </div>
  );
}
