import { X } from 'lucide-react';
import { use } from 'react';
import { SecretField } from '../../secrets/secret-field';
import { IconButton } from '../../ui/button';
import { TextArea } from '../../ui/fields';
import { FieldErrors } from '../../ui/form';
import { type Draft, headerPointer } from './draft';

/** A row for each stored header, whose value is kept or replaced, and a text area for new headers. */
export function HeaderFields({ draft, edit }: { draft: Draft; edit: (changes: Partial<Draft>) => void }) {
  const { storedHeaders } = draft;
  const pointers = storedHeaders.map(([name]) => headerPointer(name));
  const otherErrors = use(FieldErrors).filter(({ pointer }) => !pointers.includes(pointer));
  return (
    <>
      {storedHeaders.map(([name, value], index) => (
        <SecretField
          key={name}
          stored
          label={`Header ${name}`}
          pointer={headerPointer(name)}
          value={value}
          onValue={(next) => edit({ storedHeaders: storedHeaders.with(index, [name, next]) })}
        >
          <IconButton
            label={`Remove the header ${name}`}
            icon={X}
            onClick={() => edit({ storedHeaders: storedHeaders.toSpliced(index, 1) })}
          />
        </SecretField>
      ))}
      <FieldErrors value={otherErrors}>
        <TextArea
          label={storedHeaders.length > 0 ? 'More headers' : 'Headers'}
          optional
          name="headers"
          value={draft.newHeaders}
          onText={(newHeaders) => edit({ newHeaders })}
          placeholder="Authorization: Bearer …"
          hint={
            <>
              One <code>Name: value</code> a line. Values are stored encrypted, and never shown again.
            </>
          }
        />
      </FieldErrors>
    </>
  );
}
