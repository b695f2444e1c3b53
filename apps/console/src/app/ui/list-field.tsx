import { X } from 'lucide-react';
import { useState } from 'react';
import { NO_AUTOCORRECT, Field, type Labelled } from './fields';

interface Props extends Labelled {
  values: string[];
  onValues: (values: string[]) => void;
  /** The id of a datalist. */
  list?: string;
  placeholder?: string;
  /** What parts several names that are typed or pasted at once, where no name can hold it. */
  separators?: RegExp;
}

/** A list of names. A name may hold a comma or a space, so only Enter, or leaving the field, ends one. */
export function ListField({
  values,
  onValues,
  list,
  separators,
  placeholder = 'Type a name, then Enter',
  ...field
}: Props) {
  const [typed, setTyped] = useState('');
  const add = (text: string) => {
    const names = (separators ? text.split(separators) : [text]).filter(
      (name) => name !== '' && !values.includes(name),
    );
    if (names.length > 0) onValues([...new Set([...values, ...names])]);
    setTyped('');
  };
  return (
    <Field {...field}>
      {(control) => (
        <div className="chips">
          {values.map((value) => (
            <span key={value} className="chip">
              <span className="clip">{value}</span>
              <button
                type="button"
                aria-label={`Remove ${value}`}
                onClick={() => onValues(values.filter((other) => other !== value))}
              >
                <X />
              </button>
            </span>
          ))}
          <input
            {...NO_AUTOCORRECT}
            {...control}
            list={list}
            value={typed}
            placeholder={placeholder}
            onChange={(event) => setTyped(event.target.value)}
            onBlur={() => add(typed.trim())}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || typed === '') return;
              event.preventDefault();
              add(typed.trim());
            }}
          />
        </div>
      )}
    </Field>
  );
}
