import { Outlet } from 'react-router';
import { Page, Tabs } from '../ui/page';

export function LogPage() {
  return (
    <Page title="Log" about="Why something did or did not arrive.">
      <Tabs
        label="Log"
        tabs={[
          ['Activity', '/log'],
          ['Deliveries', '/log/deliveries'],
          ['Replays', '/log/replays'],
          ['Rejections', '/log/rejections'],
        ]}
      />
      <Outlet />
    </Page>
  );
}
