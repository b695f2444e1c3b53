import { Combobox } from '@base-ui/react/combobox';
import { Building2, Check, ChevronsUpDown } from 'lucide-react';
import { useNavigate } from 'react-router';
import { useAccounts } from '../data/directory';
import { at } from '../navigation/paths';
import { useSession } from '../session/session';

interface Choice {
  value: string;
  label: string;
}

const EVERY: Choice = { value: '', label: 'All accounts' };
const MOST_SHOWN = 100;

/** `section` is where a switch leads, since the thing on the page belongs to the account that is left. */
export function AccountSwitcher({ section }: { section: string }) {
  const { self, account = '' } = useSession();
  const navigate = useNavigate();
  const choices = [EVERY, ...(useAccounts().data ?? []).map(({ id, name }) => ({ value: id, label: name }))];
  const current = choices.find(({ value }) => value === account) ?? { value: account, label: account };
  const face = (
    <>
      <Building2 />
      <span className="clip">{current.label}</span>
    </>
  );
  if (self.account !== null) return <div className="account">{face}</div>;
  const choose = (choice: Choice | null) => {
    if (choice) void navigate(section + at`?account=${choice.value}`);
  };
  return (
    <Combobox.Root
      items={choices}
      value={current}
      limit={MOST_SHOWN}
      autoHighlight
      isItemEqualToValue={(one, other) => one.value === other.value}
      filter={({ value, label }, typed) =>
        `${label} ${value}`.toLowerCase().includes(typed.trim().toLowerCase())
      }
      onValueChange={choose}
    >
      <Combobox.Trigger className="account" aria-label="Account">
        {face}
        <ChevronsUpDown className="push" />
      </Combobox.Trigger>
      <Combobox.Portal>
        <Combobox.Positioner align="start" sideOffset={4} className="floating">
          <Combobox.Popup className="menu" aria-label="Accounts">
            <Combobox.Input placeholder="Find an account" aria-label="Find an account" />
            <Combobox.Empty className="muted small">No account has that name or id.</Combobox.Empty>
            <Combobox.List aria-label="Accounts">
              {(choice: Choice) => (
                <Combobox.Item key={choice.value} value={choice} className="menu-item">
                  <span className="clip">{choice.label}</span>
                  {choice.value !== choice.label && <span className="muted small clip">{choice.value}</span>}
                  <Combobox.ItemIndicator className="push">
                    <Check />
                  </Combobox.ItemIndicator>
                </Combobox.Item>
              )}
            </Combobox.List>
          </Combobox.Popup>
        </Combobox.Positioner>
      </Combobox.Portal>
    </Combobox.Root>
  );
}
