import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { indent } from '../json/layout';
import { Button, IconButton } from '../ui/button';
import { NO_AUTOCORRECT, optionsOf, Select, TextArea } from '../ui/fields';
import { useFieldError } from '../ui/form';
import {
  type Comparison,
  type Comparisons,
  OPERATORS,
  readComparisons,
  writeComparisons,
} from './comparisons';

interface Props {
  label: string;
  pointer: string;
  /** The condition as JSON text. It is empty if there is no condition. */
  value: string;
  onText: (text: string) => void;
  /** The id of a datalist of fields. */
  list?: string;
}

const PLACEHOLDERS: Partial<Record<string, string>> = { in: 'DE, AT', exists: 'true' };

/** Edits a condition as rows of comparisons, or as JSON where it is nested. */
export function ConditionField({ label, pointer, value, onText, list }: Props) {
  const [simple, setSimple] = useState(() => readComparisons(value));
  const error = useFieldError(pointer);
  if (!simple) {
    const asRows = readComparisons(value);
    return (
      <div className="field">
        <TextArea
          label={label}
          pointer={pointer}
          value={value}
          onText={onText}
          rows={6}
          hint="One of {field, op, value}, {all: […]}, {any: […]} and {not: …}."
        />
        {asRows && (
          <div>
            <Button tone="quiet" onClick={() => setSimple(asRows)}>
              Edit as rows
            </Button>
          </div>
        )}
      </div>
    );
  }
  const { join, rows } = simple;
  const change = (changes: Partial<Comparisons>) => {
    setSimple({ ...simple, ...changes });
    onText(writeComparisons({ ...simple, ...changes }));
  };
  const editAsJson = () => {
    setSimple(undefined);
    onText(indent(value));
  };
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      {rows.length > 1 && (
        <Select
          aria-label="How conditions combine"
          value={join}
          onChoice={(next) => change({ join: next })}
          options={[
            ['all', 'All of these hold'],
            ['any', 'Any of these holds'],
          ]}
        />
      )}
      {rows.map((row, index) => {
        const edit = (changes: Partial<Comparison>) =>
          change({ rows: rows.with(index, { ...row, ...changes }) });
        return (
          <div key={index} className="inputs">
            <input
              {...NO_AUTOCORRECT}
              aria-label="Field"
              aria-invalid={error !== ''}
              placeholder="Field"
              list={list}
              value={row.field}
              onChange={({ target }) => edit({ field: target.value })}
            />
            <Select<string>
              aria-label="Comparison"
              value={row.op}
              options={optionsOf(OPERATORS)}
              onChoice={(op) => edit({ op })}
            />
            <input
              {...NO_AUTOCORRECT}
              aria-label="Value"
              placeholder={PLACEHOLDERS[row.op] ?? 'Value'}
              value={row.value}
              onChange={({ target }) => edit({ value: target.value })}
            />
            <IconButton
              label="Remove condition"
              icon={X}
              onClick={() => change({ rows: rows.toSpliced(index, 1) })}
            />
          </div>
        );
      })}
      {error && (
        <p className="field-error" role="alert">
          {error}
        </p>
      )}
      {rows.length > 0 && (
        <p className="muted small">7 is a number, and "7" in quotes is text. They are never equal.</p>
      )}
      <div className="row">
        <Button icon={Plus} onClick={() => change({ rows: [...rows, { field: '', op: 'eq', value: '' }] })}>
          Add condition
        </Button>
        <Button tone="quiet" onClick={editAsJson}>
          Edit as JSON
        </Button>
      </div>
    </fieldset>
  );
}
