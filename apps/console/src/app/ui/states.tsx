import { CircleAlert, CircleCheck, Info, type LucideIcon, SearchX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { isMissing } from '../session/connection';
import { Button } from './button';

export function Loading() {
  return (
    <div className="skeleton" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

export function Empty({
  icon: Icon,
  title,
  action,
  children,
}: {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon />
      </span>
      <strong>{title}</strong>
      <p className="muted">{children}</p>
      {action}
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry: () => unknown }) {
  const missing = isMissing(error);
  return (
    <div role="alert">
      <Empty
        icon={missing ? SearchX : CircleAlert}
        title={missing ? 'Not found' : 'This could not be loaded'}
        action={<Button onClick={() => retry()}>Try again</Button>}
      >
        {error.message}
      </Empty>
    </div>
  );
}

const NOTICE_ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

export function Notice({
  tone,
  action,
  children,
}: {
  tone: keyof typeof NOTICE_ICONS;
  action?: ReactNode;
  children: ReactNode;
}) {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === 'danger' ? 'alert' : 'status'}>
      <Icon />
      <div className="grow">{children}</div>
      {action}
    </div>
  );
}

export interface Loadable<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch: () => unknown;
}

/** Renders a query's data. If a refresh fails, the old data stays under a warning, unless the failure is a 404. */
export function Loaded<Data>({
  query: { data, error, refetch },
  children,
}: {
  query: Loadable<Data>;
  children: (data: Data) => ReactNode;
}) {
  if (error && (data === undefined || isMissing(error))) return <Failure error={error} retry={refetch} />;
  if (data === undefined) return <Loading />;
  return (
    <>
      {error && <Notice tone="warning">This may be out of date. {error.message}</Notice>}
      {children(data)}
    </>
  );
}
