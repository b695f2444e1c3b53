import { Plus, X } from 'lucide-react';
import { use } from 'react';
import { Button } from '../../ui/button';
import { CheckField, optionsOf, SelectField, TextField } from '../../ui/fields';
import { FieldErrors } from '../../ui/form';
import { SCHEMES, type Signature } from '../signatures';

type Hmac = Extract<Signature, { scheme: 'hmac' }>;

const NEW_HMAC: Hmac = { scheme: 'hmac', header: '', hash: 'sha256', encoding: 'hex', prefix: '' };
/** The errors of these fields are shown beside them. */
const OF_HMAC_FIELD = /^\/signatures\/\d+\/(header|prefix)$/;

interface HmacProps {
  value: Hmac;
  index: number;
  onValue: (value: Hmac) => void;
  onRemove: () => void;
}

function HmacFields({ value, index, onValue, onRemove }: HmacProps) {
  return (
    <div className="stack">
      <strong>An HMAC of the body</strong>
      <div className="field-row">
        <TextField
          label="Signature header"
          pointer={`/signatures/${index}/header`}
          value={value.header}
          onText={(header) => onValue({ ...value, header })}
          placeholder="X-Signature"
        />
        <TextField
          label="Prefix"
          optional
          pointer={`/signatures/${index}/prefix`}
          value={value.prefix}
          onText={(prefix) => onValue({ ...value, prefix })}
          placeholder="sha256="
        />
      </div>
      <div className="field-row">
        <SelectField
          label="Hash"
          value={value.hash}
          options={optionsOf({ sha256: 'SHA-256', sha512: 'SHA-512', sha1: 'SHA-1' })}
          onChoice={(hash) => onValue({ ...value, hash })}
        />
        <SelectField
          label="Encoding"
          value={value.encoding}
          options={optionsOf({ hex: 'Hex', base64: 'Base64' })}
          onChoice={(encoding) => onValue({ ...value, encoding })}
        />
      </div>
      <div className="row">
        <Button icon={X} onClick={onRemove}>
          Remove this HMAC
        </Button>
      </div>
    </div>
  );
}

/** A box for each scheme that takes no settings, and fields for each HMAC of the user's own. */
export function SignatureFields({
  value,
  onValue,
}: {
  value: Signature[];
  onValue: (value: Signature[]) => void;
}) {
  const error = use(FieldErrors).find(
    ({ pointer }) => pointer.startsWith('/signatures') && !OF_HMAC_FIELD.test(pointer),
  );
  return (
    <fieldset className="field">
      <legend>Signatures</legend>
      {optionsOf(SCHEMES).map(([scheme, label]) => (
        <CheckField
          key={scheme}
          label={label}
          hint={SCHEMES[scheme].hint}
          aria-invalid={error !== undefined}
          checked={value.some((each) => each.scheme === scheme)}
          onCheck={(checked) =>
            onValue(checked ? [...value, { scheme }] : value.filter((each) => each.scheme !== scheme))
          }
        />
      ))}
      {error && (
        <p className="field-error" role="alert">
          {error.detail}
        </p>
      )}
      {value.map(
        (each, index) =>
          each.scheme === 'hmac' && (
            <HmacFields
              key={index}
              value={each}
              index={index}
              onValue={(next) => onValue(value.with(index, next))}
              onRemove={() => onValue(value.toSpliced(index, 1))}
            />
          ),
      )}
      <div className="row">
        <Button icon={Plus} onClick={() => onValue([...value, NEW_HMAC])}>
          Add an HMAC of the body
        </Button>
      </div>
    </fieldset>
  );
}
