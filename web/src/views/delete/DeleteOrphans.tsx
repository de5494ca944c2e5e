import { useQuery } from '@tanstack/react-query';
import type { Address } from '../../api/types';
import { queries } from '../../hooks/queries';
import { Dialog } from '../../ui/Dialog';
import { Loading } from '../../ui/Loading';
import { QueryFailure } from '../../ui/QueryFailure';
import { DeleteDialog } from './DeleteDialog';

/** The dialog that deletes the add-ons at `address`, once a fresh read confirms that their instance is absent. */
export function DeleteOrphans(props: { address: Address; onClose: () => void }) {
  const { data, error, isFetchedAfterMount } = useQuery(queries.stored(props.address));
  if (data && isFetchedAfterMount && !data.bodies.gitlab) return <DeleteDialog {...props} stored={data} />;
  function renderContent() {
    if (error) return <QueryFailure subject="the add-ons" error={error} />;
    return isFetchedAfterMount ? 'Their instance exists again.' : <Loading />;
  }

  return (
    <Dialog title="Remove add-ons" namespace={props.address.namespace} onClose={props.onClose}>
      {renderContent()}
    </Dialog>
  );
}
