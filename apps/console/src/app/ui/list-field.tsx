import { X } from 'lucide-react';
import { useState } from 'react';
import { NO_AUTOCORRECT, Field, type Labelled } from './fields';

interface Props extends Labelled {
  values: string[];
  onValues: (values: string[]) => void;
  /** The id of a datalist. */
  list?: string;
}

/** A list of names. A name may hold a comma or a space, so only Enter, or leaving the field, ends one. */
export function ListField({ values, onValues, list, ...field }: Props) {
  const [typed, setTyped] = useState('');
  const add = (name: string) => {
    if (name !== '' && !values.includes(name)) onValues([...values, name]);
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
            placeholder="Type a name, then Enter"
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
