import { SecretField } from '../../secrets/secret-field';
import { UrlField } from '../../secrets/url-field';
import { CheckField, optionsOf, SelectField, TextField } from '../../ui/fields';
import { DESTINATIONS, type DestinationType } from '../destinations';
import { ADDRESSING, type DestinationDraft, destinationDraftOf, MECHANISMS } from './destination-draft';
import type { Editing } from './editing';

interface Props {
  value: DestinationDraft;
  change: (changes: Partial<DestinationDraft>) => void;
}

type TextName =
  'brokers' | 'topic' | 'user' | 'queueUrl' | 'bucket' | 'endpoint' | 'prefix' | 'region' | 'accessKeyId';

function textOf({ value, change }: Props, name: TextName) {
  return {
    pointer: `/destination/${name}`,
    value: value[name],
    onText: (typed: string) => change({ [name]: typed }),
  };
}

function KafkaFields(props: Props) {
  const { value, change } = props;
  return (
    <>
      <TextField
        label="Brokers"
        {...textOf(props, 'brokers')}
        placeholder="kafka-1.example.com:9093, kafka-2.example.com:9093"
      />
      <TextField label="Topic" {...textOf(props, 'topic')} />
      <CheckField label="Connect with TLS" checked={value.ssl} onCheck={(ssl) => change({ ssl })} />
      <SelectField
        label="SASL mechanism"
        pointer="/destination/sasl/mechanism"
        value={value.mechanism}
        options={optionsOf(MECHANISMS)}
        onChoice={(mechanism) => change({ mechanism })}
      />
      {value.mechanism !== 'none' && (
        <>
          <TextField label="User name" {...textOf(props, 'user')} pointer="/destination/sasl/user" />
          <SecretField
            label="Password"
            pointer="/destination/sasl/password"
            stored={value.hasStoredSecret}
            value={value.password}
            onValue={(password) => change({ password })}
          />
        </>
      )}
    </>
  );
}

function AwsFields(props: Props) {
  const { value, change } = props;
  return (
    <>
      {value.type === 'sqs' ? (
        <TextField
          label="Queue URL"
          {...textOf(props, 'queueUrl')}
          inputMode="url"
          placeholder="https://sqs.eu-west-1.amazonaws.com/123456789012/events"
        />
      ) : (
        <>
          <div className="field-row">
            <TextField label="Bucket" {...textOf(props, 'bucket')} />
            <TextField label="Key prefix" optional {...textOf(props, 'prefix')} placeholder="events/" />
          </div>
          <TextField
            label="Endpoint"
            optional
            {...textOf(props, 'endpoint')}
            inputMode="url"
            hint="For another provider's storage. By default, Amazon's in the region."
          />
          {(value.endpoint !== '' || value.addressing !== 'automatic') && (
            <SelectField
              label="Where the bucket's name goes"
              pointer="/destination/forcePathStyle"
              value={value.addressing}
              options={optionsOf(ADDRESSING)}
              onChoice={(addressing) => change({ addressing })}
            />
          )}
        </>
      )}
      <div className="field-row">
        <TextField label="Access key id" {...textOf(props, 'accessKeyId')} />
        <TextField label="Region" optional {...textOf(props, 'region')} placeholder="eu-west-1" />
      </div>
      <SecretField
        label="Secret access key"
        pointer="/destination/secretAccessKey"
        stored={value.hasStoredSecret}
        value={value.secretAccessKey}
        onValue={(secretAccessKey) => change({ secretAccessKey })}
      />
      <SecretField
        label="Session token"
        optional
        pointer="/destination/sessionToken"
        stored={value.hasStoredToken}
        value={value.sessionToken}
        onValue={(sessionToken) => change({ sessionToken })}
        hint={`Only for a temporary key.${value.hasStoredToken ? ' To remove it, replace it with nothing.' : ''}`}
      />
    </>
  );
}

/** Consent to send the stored secrets was given for one receiver, so each change here withdraws it. */
export function DestinationFields({ draft, stored, edit }: Editing) {
  const value = draft.destination;
  const change: Props['change'] = (changes) =>
    edit({ destination: { ...value, ...changes }, keepSecrets: false });
  // A stored secret belongs to its type of destination, so another type starts empty.
  const choose = (type: DestinationType) =>
    change(type === stored.destination.type ? stored.destination : { ...destinationDraftOf(), type });
  return (
    <>
      <SelectField
        label="Send to"
        pointer="/destination/type"
        value={value.type}
        options={optionsOf(DESTINATIONS)}
        onChoice={choose}
        hint={DESTINATIONS[value.type].hint}
      />
      {value.type === 'url' && (
        <UrlField
          label="URL"
          name="url"
          parts={draft.url}
          stored={stored.url}
          onParts={(url) => edit({ url, keepSecrets: false })}
          placeholder="https://example.com/hooks/invoices"
          hint={
            <>
              Write <code>{'{field}'}</code> in the path or query to put in that field of the data, as in{' '}
              <code>{'/orders/{customer.id}'}</code>.
            </>
          }
        />
      )}
      {value.type === 'kafka' && <KafkaFields value={value} change={change} />}
      {(value.type === 'sqs' || value.type === 's3') && <AwsFields value={value} change={change} />}
    </>
  );
}
