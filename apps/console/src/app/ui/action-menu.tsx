import { Menu } from '@base-ui/react/menu';
import { Ellipsis, type LucideIcon } from 'lucide-react';
import { Button, IconButton } from './button';

export interface Action {
  label: string;
  hint?: string;
  icon: LucideIcon;
  danger?: boolean;
  run: () => unknown;
}

interface Props {
  label: string;
  icon?: LucideIcon;
  /** Shows the label as text on the button. By default, the button has only an icon. */
  labelled?: boolean;
  /** An item that is false is left out, so that callers can write `allowed && item`. */
  items: (Action | false)[];
}

export function ActionMenu({ label, icon = Ellipsis, labelled, items }: Props) {
  const offered = items.filter((item) => item !== false);
  if (offered.length === 0) return null;
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger
        render={labelled ? <Button icon={icon}>{label}</Button> : <IconButton label={label} icon={icon} />}
      />
      <Menu.Portal>
        <Menu.Positioner align="end" sideOffset={4} className="floating">
          <Menu.Popup className="menu">
            {offered.map(({ label: text, hint, icon: Icon, danger, run }) => (
              <Menu.Item key={text} className="menu-item" data-danger={danger} onClick={() => run()}>
                <Icon />
                <span>
                  {text}
                  {hint && <span className="sub">{hint}</span>}
                </span>
              </Menu.Item>
            ))}
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}
