import { SecretField } from '../../secrets/secret-field';
import { CheckField, optionsOf, SelectField, TextArea, TextField } from '../../ui/fields';
import { AUTH_TYPES, type AuthDraft, type TlsDraft } from './credentials-draft';

interface Props<Value> {
  value: Value;
  /** What was loaded, which tells the secrets that can be kept. */
  stored: Value;
  onValue: (value: Value) => void;
}

export function AuthFields({ value, stored, onValue }: Props<AuthDraft>) {
  const secret = (name: 'user' | 'password' | 'token' | 'clientSecret') => ({
    pointer: `/auth/${name}`,
    stored: stored[name] === null,
    value: value[name],
    onValue: (text: string | null) => onValue({ ...value, [name]: text }),
  });
  const text = (name: 'tokenUrl' | 'clientId' | 'scope' | 'audience') => ({
    pointer: `/auth/${name}`,
    value: value[name],
    onText: (typed: string) => onValue({ ...value, [name]: typed }),
  });
  return (
    <>
      <SelectField
        label="Authentication"
        pointer="/auth/type"
        value={value.type}
        options={optionsOf(AUTH_TYPES)}
        onChoice={(type) => onValue({ ...value, type })}
      />
      {value.type === 'basic' && (
        <>
          <SecretField label="User name" {...secret('user')} />
          <SecretField label="Password" {...secret('password')} />
        </>
      )}
      {value.type === 'bearer' && <SecretField label="Bearer token" {...secret('token')} />}
      {value.type === 'oauth2' && (
        <>
          <TextField
            label="Token endpoint"
            {...text('tokenUrl')}
            placeholder="https://login.example.com/oauth2/token"
          />
          <TextField label="Client id" {...text('clientId')} />
          <SecretField label="Client secret" {...secret('clientSecret')} />
          <div className="field-row">
            <TextField label="Scope" optional {...text('scope')} />
            <TextField label="Audience" optional {...text('audience')} />
          </div>
          <CheckField
            label="Send the id and the secret in the form"
            hint="For an issuer that does not take them as Basic authentication."
            checked={value.inBody}
            onCheck={(inBody) => onValue({ ...value, inBody })}
          />
        </>
      )}
    </>
  );
}

export function TlsFields({ value, stored, onValue }: Props<TlsDraft>) {
  return (
    <>
      <TextArea
        label="Client certificate"
        optional
        pointer="/tls/cert"
        value={value.cert}
        onText={(cert) => onValue({ ...value, cert })}
        placeholder="-----BEGIN CERTIFICATE-----"
        hint="For an endpoint that asks for mutual TLS."
      />
      {(value.cert.trim() !== '' || Boolean(value.key)) && (
        <SecretField
          label="Its private key"
          pointer="/tls/key"
          stored={stored.key === null}
          value={value.key}
          onValue={(key) => onValue({ ...value, key })}
          placeholder="-----BEGIN PRIVATE KEY-----"
        />
      )}
      <TextArea
        label="Certificate authority"
        optional
        pointer="/tls/ca"
        value={value.ca}
        onText={(ca) => onValue({ ...value, ca })}
        placeholder="-----BEGIN CERTIFICATE-----"
        hint="For an endpoint whose certificate is from a private authority. No other is then trusted."
      />
    </>
  );
}
