import { useState } from 'react';
import { useEventTypes } from '../../data/directory';
import { CheckField, NO_AUTOCORRECT } from '../../ui/fields';
import { ListField } from '../../ui/list-field';

/** A longer catalogue gets a box to search it. */
const SHORT_CATALOGUE = 8;

interface Props {
  values: string[];
  onValues: (values: string[]) => void;
}

/** The catalogue's types as boxes to tick, above a field for patterns. With no catalogue, there is only that field. */
export function EventTypesField({ values, onValues }: Props) {
  const [sought, setSought] = useState('');
  const [atStart] = useState(values);
  // A deprecated type is offered only to a webhook that has it already, or for which it is typed.
  const offered = (useEventTypes().data ?? []).filter(
    ({ name, deprecated }) => !deprecated || atStart.includes(name) || values.includes(name),
  );
  const names = new Set(offered.map(({ name }) => name));
  const shown = offered.filter(({ name, description }) =>
    `${name} ${description ?? ''}`.toLowerCase().includes(sought.trim().toLowerCase()),
  );
  const ticked = values.filter((value) => names.has(value));
  const patterns = (
    <ListField
      label={offered.length > 0 ? 'Patterns' : 'Event types'}
      optional
      pointer="/eventTypes"
      separators={/[\s,]+/}
      values={values.filter((value) => !names.has(value))}
      onValues={(typed) => onValues([...new Set([...ticked, ...typed])])}
      placeholder="order.*, then Enter"
      hint={
        values.length === 0
          ? 'With none, it gets events of every type.'
          : 'A * stands for a whole part of a name.'
      }
    />
  );
  return (
    <>
      {offered.length > 0 && (
        <fieldset className="field">
          <legend>Event types</legend>
          {offered.length > SHORT_CATALOGUE && (
            <input
              {...NO_AUTOCORRECT}
              type="search"
              aria-label="Find an event type"
              placeholder={`Find one of ${offered.length} types. ${ticked.length} ticked.`}
              value={sought}
              onChange={({ target }) => setSought(target.value)}
              // Enter would otherwise save the webhook.
              onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
            />
          )}
          <div className="choices">
            {shown.map(({ name, description, deprecated }) => (
              <CheckField
                key={name}
                label={deprecated ? `${name} (deprecated)` : name}
                hint={description && <span className="lines">{description}</span>}
                checked={values.includes(name)}
                onCheck={(on) => onValues(on ? [...values, name] : values.filter((other) => other !== name))}
              />
            ))}
            {shown.length === 0 && (
              <p className="muted small">No type has that in its name or description.</p>
            )}
          </div>
        </fieldset>
      )}
      {patterns}
    </>
  );
}
