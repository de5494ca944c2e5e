import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasCause } from '../api/problem';
import type { Address, Body, Stored } from '../api/types';
import { useStored } from '../hooks/useStored';
import { routes } from '../routes';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Loading } from '../ui/Loading';
import { Page } from '../ui/Page';
import { QueryFailure } from '../ui/QueryFailure';
import { buildBreadcrumbs } from './breadcrumbs';

interface Props {
  address: Address;
  /** Waits for a fetch after mount, for screens that must not use cached data. */
  initialDraft?: boolean;
  children: (instance: Body, stored: Stored) => ReactNode;
}

/** Loads an instance for a screen, and shows a placeholder until then. */
export function WithInstance({ address, initialDraft, children }: Props) {
  const { data, error, isFetchedAfterMount } = useStored(address);
  const isInaccessible = hasCause(error, 'forbidden', 'not-served');
  const stored = isInaccessible || (initialDraft && !isFetchedAfterMount) ? undefined : data;
  if (stored?.bodies.gitlab) return children(stored.bodies.gitlab, stored);
  function renderPlaceholder() {
    if (error) return <QueryFailure subject="this instance" error={error} />;
    if (!stored || !isFetchedAfterMount) return <Loading />;
    return (
      <EmptyState
        icon={SearchX}
        title="There is no such instance"
        action={<Button to={routes.list()}>Go to the instances</Button>}
      >
        The namespace {address.namespace} has no instance called {address.name}. It may have been deleted.
      </EmptyState>
    );
  }

  return (
    <Page title={address.name} breadcrumbs={buildBreadcrumbs(address)}>
      {renderPlaceholder()}
    </Page>
  );
}
