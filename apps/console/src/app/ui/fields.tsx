import { Switch } from '@base-ui/react/switch';
import { type ComponentProps, type ReactNode, use, useId } from 'react';
import { FieldErrors, useFieldError } from './form';

export interface Labelled {
  label: string;
  hint?: ReactNode;
  optional?: boolean;
  /** The JSON pointer under which the API reports this field's errors. By default, it is made from `name`. */
  pointer?: string;
  name?: string;
}

export interface Control {
  id: string;
  name: string | undefined;
  'aria-invalid': boolean;
  'aria-describedby': string;
}

export function Field({
  label,
  hint,
  optional,
  name,
  pointer = name && `/${name}`,
  children,
}: Labelled & { children: (control: Control) => ReactNode }) {
  const id = useId();
  const error = useFieldError(pointer);
  return (
    <div className="field">
      <div className="row between">
        <label htmlFor={id}>{label}</label>
        {optional && <span className="muted small">Optional</span>}
      </div>
      {children({ id, name, 'aria-invalid': error !== '', 'aria-describedby': `${id}-error ${id}-hint` })}
      {error && (
        <p id={`${id}-error`} className="field-error" role="alert">
          {error}
        </p>
      )}
      {hint && (
        <p id={`${id}-hint`} className="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

interface Typed {
  onText?: (text: string) => void;
}

export const NO_AUTOCORRECT = { autoComplete: 'off', autoCapitalize: 'off', spellCheck: false };

export function TextField({
  label,
  hint,
  optional,
  pointer,
  name,
  onText,
  ...input
}: Labelled & Typed & ComponentProps<'input'>) {
  return (
    <Field {...{ label, hint, optional, pointer, name }}>
      {(control) => (
        <input
          {...NO_AUTOCORRECT}
          {...control}
          onChange={(event) => onText?.(event.target.value)}
          {...input}
        />
      )}
    </Field>
  );
}

export function TextArea({
  label,
  hint,
  optional,
  pointer,
  name,
  onText,
  ...area
}: Labelled & Typed & ComponentProps<'textarea'>) {
  return (
    <Field {...{ label, hint, optional, pointer, name }}>
      {(control) => (
        <textarea
          rows={3}
          {...NO_AUTOCORRECT}
          {...control}
          onChange={(event) => onText?.(event.target.value)}
          {...area}
        />
      )}
    </Field>
  );
}

export type Options<Value extends string> = (readonly [value: Value, label: string])[];

export function optionsOf<Value extends string>(
  labels: Record<Value, string | { label: string }>,
): Options<Value> {
  return (Object.entries(labels) as [Value, string | { label: string }][]).map(([value, each]) => [
    value,
    typeof each === 'string' ? each : each.label,
  ]);
}

type SelectProps<Value extends string> = ComponentProps<'select'> & {
  options: Options<Value>;
  onChoice?: (value: Value) => void;
};

export function Select<Value extends string>({ options, onChoice, ...select }: SelectProps<Value>) {
  const { value: chosen } = select;
  // A value from the URL or the API may be missing from the options. It gets its own, or the browser would show the
  // first option.
  const unlisted = typeof chosen === 'string' && !options.some(([value]) => value === chosen);
  return (
    <select onChange={(event) => onChoice?.(event.target.value as Value)} {...select}>
      {unlisted && <option value={chosen}>{chosen || 'Choose…'}</option>}
      {options.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function SelectField<Value extends string>({
  label,
  hint,
  optional,
  pointer,
  name,
  ...select
}: Labelled & SelectProps<Value>) {
  return (
    <Field {...{ label, hint, optional, pointer, name }}>
      {(control) => <Select {...control} {...select} />}
    </Field>
  );
}

interface CheckProps extends ComponentProps<'input'> {
  label: string;
  hint?: ReactNode;
  /** The JSON pointer of the box's own errors. Those of what lies under it belong to other fields. */
  pointer?: string;
  onCheck?: (checked: boolean) => void;
}

export function CheckField({ label, hint, pointer, onCheck, ...input }: CheckProps) {
  const id = useId();
  const error = use(FieldErrors).find((each) => each.pointer === pointer)?.detail;
  return (
    <div>
      <label className="check">
        <input
          type="checkbox"
          {...(error && { 'aria-invalid': true, 'aria-describedby': id })}
          onChange={(event) => onCheck?.(event.target.checked)}
          {...input}
        />
        <span>
          {label}
          {hint && <span className="sub">{hint}</span>}
        </span>
      </label>
      {error && (
        <p id={id} className="field-error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

export function Toggle({
  label,
  checked,
  onCheck,
}: {
  label: string;
  checked: boolean;
  onCheck: (checked: boolean) => void;
}) {
  return (
    <label className="row">
      <Switch.Root className="switch" checked={checked} onCheckedChange={onCheck}>
        <Switch.Thumb className="thumb" />
      </Switch.Root>
      {label}
    </label>
  );
}
