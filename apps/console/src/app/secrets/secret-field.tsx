import { type ReactNode, useRef } from 'react';
import { Button } from '../ui/button';
import { Field, type Labelled, NO_AUTOCORRECT } from '../ui/fields';
import type { Secret } from './secret';

interface Props extends Labelled {
  value: Secret;
  onValue: (value: Secret) => void;
  /** Whether a secret is stored, which the user can then keep or replace. */
  stored: boolean;
  placeholder?: string;
  /** Further buttons at the end of the row. */
  children?: ReactNode;
}

/** A stored secret is never editable text here: it is kept as it is, or replaced starting from an empty field. */
export function SecretField({ value, onValue, stored, placeholder, children, ...field }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const isKept = value === null;
  const verb = isKept ? 'Replace' : 'Keep stored';
  const toggle = () => {
    onValue(isKept ? '' : null);
    if (isKept) input.current?.focus();
  };
  return (
    <Field {...field}>
      {(control) => (
        <div className="inputs">
          <input
            {...NO_AUTOCORRECT}
            {...control}
            ref={input}
            readOnly={isKept}
            value={value ?? ''}
            placeholder={isKept ? 'Stored, and not shown' : placeholder}
            onChange={({ target }) => onValue(target.value)}
          />
          {stored && (
            <Button aria-label={`${verb}: ${field.label}`} onClick={toggle}>
              {verb}
            </Button>
          )}
          {children}
        </div>
      )}
    </Field>
  );
}
