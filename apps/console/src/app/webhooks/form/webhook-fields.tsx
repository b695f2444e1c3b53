import { ConditionField } from '../../conditions/condition-field';
import { SecretField } from '../../secrets/secret-field';
import { UrlField } from '../../secrets/url-field';
import { CheckField, optionsOf, SelectField, TextArea, TextField } from '../../ui/fields';
import { Disclosure } from '../../ui/page';
import { type Trigger, TRIGGERS, usesTable } from '../triggers';
import { AuthFields, TlsFields } from './credential-fields';
import type { Draft } from './draft';
import { HeaderFields } from './header-fields';
import { NewReceiver } from './new-receiver';
import { SignatureFields } from './signature-fields';

interface Props {
  draft: Draft;
  edit: (changes: Partial<Draft>) => void;
}

type TextName = {
  [Name in keyof Draft]: string extends Draft[Name] ? (Draft[Name] extends string ? Name : never) : never;
}[keyof Draft];

function textBinder({ draft, edit }: Props) {
  return (name: TextName) => ({ name, value: draft[name], onText: (text: string) => edit({ [name]: text }) });
}

export function MainFields({
  draft,
  edit,
  tableFields,
  stored,
  hasNewReceiver,
}: Props & { tableFields: string[]; stored: Draft; hasNewReceiver: boolean }) {
  const bind = textBinder({ draft, edit });
  const offered = optionsOf(TRIGGERS).filter(
    ([name]) => tableFields.length > 0 || !TRIGGERS[name].needsTables || name === draft.trigger,
  );
  const choose = (trigger: Trigger) =>
    edit({ trigger, tableField: usesTable(trigger) ? draft.tableField || (tableFields[0] ?? '') : '' });
  return (
    <>
      <SelectField
        label="Trigger"
        name="trigger"
        value={draft.trigger}
        options={offered}
        onChoice={choose}
        hint={TRIGGERS[draft.trigger].hint}
      />
      {usesTable(draft.trigger) && (
        <SelectField
          label="Table field"
          name="tableField"
          value={draft.tableField}
          options={tableFields.map((field) => [field, field])}
          onChoice={(tableField) => edit({ tableField })}
        />
      )}
      {draft.trigger === 'event' && (
        <TextField
          label="Event types"
          optional
          {...bind('eventTypes')}
          placeholder="order.paid, refund.*"
          hint="By default, all of them."
        />
      )}
      {draft.trigger === 'task' && (
        <SecretField
          label="Token"
          name="token"
          stored={stored.token === null}
          value={draft.token}
          onValue={(token) => edit({ token })}
          hint="Each request's sign is made from it."
        />
      )}
      <UrlField
        label="URL"
        name="url"
        parts={draft.url}
        stored={stored.url}
        // Consent was given for one receiver, so any change of the URL withdraws it.
        onParts={(url) => edit({ url, keepSecrets: false })}
        placeholder="https://example.com/hooks/invoices"
        hint={
          <>
            Write <code>{'{field}'}</code> in the path or query to put in that field of the data, as in{' '}
            <code>{'/orders/{customer.id}'}</code>.
          </>
        }
      />
      {(hasNewReceiver || draft.keepSecrets) && (
        <NewReceiver keep={draft.keepSecrets} onKeep={(keepSecrets) => edit({ keepSecrets })} />
      )}
      <TextField
        label="Name"
        optional
        {...bind('name')}
        placeholder="Accounting"
        hint="What the log calls it."
      />
      <AuthFields
        value={draft.auth}
        stored={stored.auth}
        onValue={(auth) =>
          edit({ auth, keepSecrets: draft.keepSecrets && auth.tokenUrl === draft.auth.tokenUrl })
        }
      />
      <HeaderFields draft={draft} edit={edit} />
    </>
  );
}

export function AdvancedFields({ draft, edit, stored, isNew }: Props & { stored: Draft; isNew: boolean }) {
  const bind = textBinder({ draft, edit });
  return (
    <Disclosure summary="Advanced settings">
      {draft.trigger !== 'task' && (
        <>
          <ConditionField
            label="Only send when"
            pointer="/filter"
            value={draft.filter}
            onText={(filter) => edit({ filter })}
          />
          <TextArea
            label="Transform"
            optional
            {...bind('transform')}
            placeholder={'{ "id": number, "amount": total }'}
            hint="A JSONata expression that makes the body."
          />
        </>
      )}
      <SelectField<string>
        label="Retries"
        value={draft.schedule}
        onChoice={(schedule) => edit({ schedule })}
        options={[
          ['default', 'On the default schedule'],
          ['own', 'On a schedule of its own'],
          ['none', 'Never retry'],
        ]}
      />
      {draft.schedule === 'own' && (
        <TextField
          label="Seconds between tries"
          {...bind('delays')}
          pointer="/retry/delays"
          placeholder="60, 240, 900"
        />
      )}
      <CheckField
        label="Retry after a timeout"
        hint="The endpoint may then handle a request twice."
        checked={draft.onReadTimeout}
        onCheck={(onReadTimeout) => edit({ onReadTimeout })}
      />
      <CheckField
        label="Recover after an outage"
        hint={
          draft.ordered || draft.trigger === 'task'
            ? 'A delivery that runs out of tries keeps its place, and goes on retrying at the last interval.'
            : 'The first success resends what ran out of tries.'
        }
        checked={draft.recover}
        onCheck={(recover) => edit({ recover })}
      />
      <CheckField
        label="Deliver in order"
        hint="Each delivery waits until the one before it is finished."
        checked={draft.ordered}
        onCheck={(ordered) => edit({ ordered })}
      />
      <div className="field-row">
        <TextField
          label="Timeout in seconds"
          {...bind('timeoutSeconds')}
          inputMode="decimal"
          placeholder="30"
        />
        <TextField
          label="Requests at once"
          {...bind('maxConcurrency')}
          inputMode="numeric"
          placeholder="32"
        />
        <TextField
          label="Requests a second"
          {...bind('ratePerSecond')}
          inputMode="decimal"
          placeholder="No limit"
        />
      </div>
      <TlsFields value={draft.tls} stored={stored.tls} onValue={(tls) => edit({ tls })} />
      <SignatureFields value={draft.signatures} onValue={(signatures) => edit({ signatures })} />
      {isNew && (
        <TextField
          label="Signing secret"
          optional
          {...bind('secret')}
          hint="The one that the receiver has already. By default, a new one is made."
        />
      )}
      <TextField
        label="Category"
        optional
        {...bind('category')}
        hint="A label of your choice, such as zapier or make."
      />
    </Disclosure>
  );
}
