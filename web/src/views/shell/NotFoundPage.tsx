import { Compass } from 'lucide-react';
import { routes } from '../../routes';
import { Button } from '../../ui/Button';
import { EmptyState } from '../../ui/EmptyState';
import { Page } from '../../ui/Page';

export function NotFoundPage() {
  return (
    <Page title="Page not found">
      <EmptyState
        icon={Compass}
        title="There is nothing at this address"
        action={<Button to={routes.list()}>Go to the instances</Button>}
      />
    </Page>
  );
}
