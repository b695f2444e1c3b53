import { Lock, Pencil, Undo2 } from 'lucide-react';
import { useRef } from 'react';
import { Button } from '../ui/button';
import { Field, type Labelled, NO_AUTOCORRECT } from '../ui/fields';
import type { Secret } from './secret';
import type { SecretPart, UrlPart } from './url-parts';

function SecretChip({
  part: { name, secret },
  onValue,
}: {
  part: SecretPart;
  onValue: (value: Secret) => void;
}) {
  const action = `${secret === null ? 'Replace' : 'Keep stored'}: ${name} in the URL`;
  return (
    <span className="chip">
      {secret === null ? (
        <>
          <Lock />
          <span className="clip">{name}</span>
        </>
      ) : (
        <input
          {...NO_AUTOCORRECT}
          autoFocus
          aria-label={`New ${name} in the URL`}
          placeholder={`New ${name}`}
          value={secret}
          onChange={({ target }) => onValue(target.value)}
        />
      )}
      <button
        type="button"
        aria-label={action}
        title={action}
        onClick={() => onValue(secret === null ? '' : null)}
      >
        {secret === null ? <Pencil /> : <Undo2 />}
      </button>
    </span>
  );
}

interface Props extends Labelled {
  parts: UrlPart[];
  /** The parts of the URL as it is saved. */
  stored: UrlPart[];
  onParts: (parts: UrlPart[]) => void;
  placeholder: string;
}

/** Edits a URL around its stored secrets. Each of those is kept or replaced as a whole, and is never editable text. */
export function UrlField({ parts, stored, onParts, placeholder, ...field }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const isSplit = parts.length > 1;
  const toggle = () => {
    onParts(isSplit ? [''] : stored);
    box.current?.querySelector('input')?.focus();
  };
  return (
    <Field {...field}>
      {(control) => (
        <>
          <div ref={box} className="chips url-parts">
            {parts.map((part, index) =>
              typeof part === 'string' ? (
                <input
                  key={index}
                  {...NO_AUTOCORRECT}
                  {...(index === 0 ? control : { 'aria-label': `${field.label} after secret ${index / 2}` })}
                  inputMode="url"
                  style={{ width: `${Math.max(part.length, 1) + 0.5}ch` }}
                  placeholder={isSplit ? undefined : placeholder}
                  value={part}
                  onChange={({ target }) => onParts(parts.with(index, target.value))}
                />
              ) : (
                <SecretChip
                  key={index}
                  part={part}
                  onValue={(secret) => onParts(parts.with(index, { ...part, secret }))}
                />
              ),
            )}
          </div>
          {stored.length > 1 && (
            <div>
              <Button onClick={toggle}>{isSplit ? 'Replace the whole URL' : 'Keep the stored URL'}</Button>
            </div>
          )}
        </>
      )}
    </Field>
  );
}
