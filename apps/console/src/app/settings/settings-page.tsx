import { Outlet } from 'react-router';
import { useSession } from '../session/session';
import { Page, Tabs } from '../ui/page';

export function SettingsPage() {
  const { may } = useSession();
  return (
    <Page title="Settings">
      <Tabs
        label="Settings"
        tabs={[
          ['Mailboxes', '/settings'],
          may('admin') && ['Keys', '/settings/keys'],
          may('webhooks') && ['Signing secrets', '/settings/secrets'],
          ['Source addresses', '/settings/addresses'],
          may('admin') && ['Account', '/settings/account'],
        ]}
      />
      <Outlet />
    </Page>
  );
}
