import { Compass } from 'lucide-react';
import { useRouteError } from 'react-router';
import { ButtonLink } from '../ui/button';
import { Card, Page } from '../ui/page';
import { Empty, Failure } from '../ui/states';

export function NotFound() {
  return (
    <Page title="Page not found">
      <Card>
        <Empty
          icon={Compass}
          title="There is no page at this address"
          action={<ButtonLink to="/">Go to the overview</ButtonLink>}
        >
          Check the link, or search the log for the id that you were given.
        </Empty>
      </Card>
    </Page>
  );
}

export function Crashed() {
  const error = useRouteError();
  return (
    <Page title="This page failed">
      <Card>
        <Failure
          error={error instanceof Error ? error : new Error(String(error))}
          retry={() => location.reload()}
        />
      </Card>
    </Page>
  );
}
