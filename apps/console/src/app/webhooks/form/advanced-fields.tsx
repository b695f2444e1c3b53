import { CheckField, TextField } from '../../ui/fields';
import { TlsFields } from './credential-fields';
import { groupsOf } from './draft';
import { type Editing, textBinder } from './editing';
import { HeaderFields } from './header-fields';
import { SignatureFields } from './signature-fields';

export function AdvancedFields({ isNew, ...editing }: Editing & { isNew: boolean }) {
  const { draft, stored, edit } = editing;
  const bind = textBinder(editing);
  const takes = groupsOf(draft);
  return (
    <>
      {takes.sends && (
        <>
          <CheckField
            label="Deliver in order"
            hint="Each delivery waits until the one before it is finished."
            pointer="/ordered"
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
        </>
      )}
      {takes.sends && !takes.request && <HeaderFields draft={draft} edit={edit} />}
      {takes.sends && <TlsFields value={draft.tls} stored={stored.tls} onValue={(tls) => edit({ tls })} />}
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
    </>
  );
}
