import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Link, type LinkProps } from 'react-router';

interface ButtonStyle {
  tone?: 'primary' | 'danger' | 'quiet';
  icon?: LucideIcon;
}

export function Button({
  tone,
  icon: Icon,
  busy,
  children,
  onClick,
  ...rest
}: ComponentProps<'button'> & ButtonStyle & { busy?: boolean }) {
  return (
    <button
      type="button"
      className="button"
      data-tone={tone}
      // A disabled button would lose the keyboard's focus.
      aria-disabled={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  ...rest
}: ComponentProps<typeof Button> & { label: string; icon: LucideIcon }) {
  return <Button tone="quiet" className="button square" aria-label={label} title={label} {...rest} />;
}

export function ButtonLink({ tone, icon: Icon, children, ...rest }: LinkProps & ButtonStyle) {
  return (
    <Link className="button" data-tone={tone} {...rest}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}
