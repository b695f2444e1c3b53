import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { mailboxName, useMailboxes, useWebhooks, webhookName } from '../data/directory';
import { useFilters } from '../navigation/filters';
import { Button } from './button';
import { type Options, Select } from './fields';
import { fromLocalInput, toLocalInput } from './time';

/**
 * "Clear filters" removes the filters in `names` and `pinned`. The `pinned` ones have no control, and are shown as
 * chips.
 */
export function FilterBar({
  names,
  pinned = [],
  children,
}: {
  names: string[];
  pinned?: string[];
  children: ReactNode;
}) {
  const filters = useFilters();
  const active = [...names, ...pinned].filter(filters.get);
  return (
    <div className="filters">
      {children}
      {pinned.filter(filters.get).map((name) => (
        <span key={name} className="chip">
          <span className="clip">
            {name}: {filters.get(name)}
          </span>
          <button aria-label={`Remove the ${name} filter`} onClick={() => filters.set({ [name]: undefined })}>
            <X />
          </button>
        </span>
      ))}
      {active.length > 0 && (
        <Button
          tone="quiet"
          onClick={() => filters.set(Object.fromEntries(active.map((name) => [name, undefined])))}
        >
          Clear filters
        </Button>
      )}
    </div>
  );
}

export function Filter({ name, label, options }: { name: string; label: string; options: Options<string> }) {
  const filters = useFilters();
  return (
    <Select
      aria-label={label}
      value={filters.get(name) ?? ''}
      options={[['', `Any ${label.toLowerCase()}`], ...options]}
      onChoice={(value) => filters.set({ [name]: value })}
    />
  );
}

export function MailboxFilter() {
  // Across accounts, several mailboxes may have one id.
  const names = new Map(useMailboxes().data?.map((mailbox) => [mailbox.id, mailboxName(mailbox)]));
  return <Filter name="mailbox" label="Mailbox" options={[...names]} />;
}

export function WebhookFilter() {
  const { data = [] } = useWebhooks();
  return (
    <Filter
      name="webhook"
      label="Webhook"
      options={data.map((webhook) => [webhook.id, webhookName(webhook)])}
    />
  );
}

export function RangeFilter() {
  const filters = useFilters();
  return (['from', 'to'] as const).map((name) => (
    <label key={name} className="range">
      <span className="capital">{name}</span>
      <input
        type="datetime-local"
        max="9999-12-31T23:59"
        // The input is uncontrolled, because a half-typed time has no value. Changes of the URL are copied in while it
        // lacks the focus.
        ref={(input) => {
          if (input && input !== document.activeElement) input.value = toLocalInput(filters.get(name));
        }}
        onChange={({ target }) =>
          filters.set({ [name]: target.value < '1000' ? undefined : fromLocalInput(target.value) })
        }
      />
    </label>
  ));
}

export function Segments<Value extends string>({
  label,
  value,
  options,
  onChoice,
}: {
  label: string;
  value: Value;
  options: Options<Value>;
  onChoice: (value: Value) => void;
}) {
  return (
    <div className="segments" role="group" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChoice(option)}>
          {text}
        </button>
      ))}
    </div>
  );
}
