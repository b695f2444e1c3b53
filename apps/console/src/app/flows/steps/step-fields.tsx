import { Plus, X } from 'lucide-react';
import { ConditionField } from '../../conditions/condition-field';
import { DEFAULT_MAILBOX, mailboxName, useMailboxes } from '../../data/directory';
import { Button, IconButton } from '../../ui/button';
import { NO_AUTOCORRECT, optionsOf, Select, SelectField, TextArea, TextField } from '../../ui/fields';
import { useFieldError } from '../../ui/form';
import { ListField } from '../../ui/list-field';
import type { ListName, Pair, Step, TextName } from './step';

interface Props {
  step: Step;
  /** The JSON pointer to the step in the request that saves the draft. */
  at: string;
  /** The id of a datalist of the step's input columns. */
  list: string;
  edit: (changes: Partial<Step>) => void;
}

const MODES: Record<string, string> = {
  append: 'Append',
  overwrite: 'Overwrite',
  upsert: 'Upsert by key',
};

function Pairs({ step: { type, pairs }, at, list, edit }: Props) {
  const sorts = type === 'sort';
  const error = useFieldError(`${at}/${sorts ? 'by' : 'rename'}`);
  return (
    <fieldset className="field">
      <legend>{sorts ? 'Sort by' : 'Rename'}</legend>
      {pairs.map(([column, other], index) => {
        const set = (...pair: Pair) => edit({ pairs: pairs.with(index, pair) });
        return (
          <div key={index} className="inputs">
            <input
              {...NO_AUTOCORRECT}
              aria-label="Column"
              aria-invalid={error !== ''}
              placeholder="Column"
              list={list}
              value={column}
              onChange={({ target }) => set(target.value, other)}
            />
            {sorts ? (
              <Select
                aria-label="Direction"
                value={other}
                options={[
                  ['asc', 'Ascending'],
                  ['desc', 'Descending'],
                ]}
                onChoice={(direction) => set(column, direction)}
              />
            ) : (
              <input
                {...NO_AUTOCORRECT}
                aria-label="New name"
                placeholder="New name"
                value={other}
                onChange={({ target }) => set(column, target.value)}
              />
            )}
            <IconButton
              label={`Remove ${column || 'this line'}`}
              icon={X}
              onClick={() => edit({ pairs: pairs.toSpliced(index, 1) })}
            />
          </div>
        );
      })}
      {error && (
        <p className="field-error" role="alert">
          {error}
        </p>
      )}
      <div>
        <Button icon={Plus} onClick={() => edit({ pairs: [...pairs, ['', sorts ? 'asc' : '']] })}>
          {sorts ? 'Add a column' : 'Rename a column'}
        </Button>
      </div>
    </fieldset>
  );
}

export function StepFields(props: Props) {
  const { step, at, list, edit } = props;
  const { data: mailboxes = [] } = useMailboxes();
  const text = (name: TextName) => ({
    pointer: `${at}/${name}`,
    value: step[name],
    onText: (value: string) => edit({ [name]: value }),
  });
  const names = (name: ListName) => ({
    pointer: `${at}/${name}`,
    list,
    values: step[name],
    onValues: (values: string[]) => edit({ [name]: values }),
  });
  switch (step.type) {
    case 'expand':
      return (
        <TextField
          label="Column with the list"
          list={list}
          {...text('column')}
          hint="The other columns are repeated in each row."
        />
      );
    case 'filter':
      return (
        <ConditionField
          label="Keep rows where"
          list={list}
          pointer={`${at}/where`}
          value={step.where}
          onText={(where) => edit({ where })}
        />
      );
    case 'columns':
      return (
        <>
          <ListField label="Keep only" optional {...names('keep')} />
          <ListField label="Drop" optional {...names('drop')} />
          <Pairs {...props} />
        </>
      );
    case 'compute':
      return (
        <>
          <TextField label="Column to set" list={list} {...text('column')} />
          <TextArea
            label="Expression"
            rows={2}
            {...text('expression')}
            placeholder="price * quantity"
            hint="JSONata, on the row. $hook has headers, query and receivedAt."
          />
        </>
      );
    case 'dedupe':
      return <ListField label="Equal in these columns" {...names('by')} />;
    case 'sort':
      return <Pairs {...props} />;
    case 'table':
      return (
        <>
          <div className="field-row">
            <TextField label="Table" {...text('table')} placeholder="orders" />
            <SelectField
              label="Mode"
              pointer={`${at}/mode`}
              value={step.mode}
              options={optionsOf(MODES)}
              onChoice={(mode) => edit({ mode })}
            />
          </div>
          {step.mode === 'upsert' && <ListField label="Key columns" {...names('key')} />}
          {step.mode === 'upsert' && (
            <TextField
              label="Newer by"
              optional
              list={list}
              {...text('newerBy')}
              hint="The greater value of this column wins. By default, the later hook does."
            />
          )}
        </>
      );
    case 'emit':
      return (
        <>
          <div className="field-row">
            <SelectField
              label="Mailbox"
              pointer={`${at}/mailbox`}
              value={step.mailbox || DEFAULT_MAILBOX}
              options={mailboxes.map((each) => [each.id, mailboxName(each)])}
              onChoice={(mailbox) => edit({ mailbox })}
            />
            <TextField label="Event type" {...text('eventType')} placeholder="order.paid" />
          </div>
          <TextField label="Column with the document's id" optional list={list} {...text('document')} />
        </>
      );
  }
}
