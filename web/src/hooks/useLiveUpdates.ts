import { useEffect } from 'react';
import { onUpdate, subscribeToStream } from '../live/workerClient';
import { queryClient } from './queryClient';
import { useNamespaces } from './useNamespaces';

/** Subscribes to the event stream, and reloads the schemas when a CRD changes. */
export function useLiveUpdates(): void {
  const { names, canList } = useNamespaces();
  const namespaceList = canList === false ? names.join(' ') : '';
  useEffect(() => subscribeToStream(namespaceList.split(' ').filter(Boolean)), [namespaceList]);

  useEffect(
    () =>
      onUpdate(({ type }) => {
        // Invalidation does not restart a query's first fetch, so that fetch is cancelled first.
        const crds = { queryKey: ['crds'] };
        if (type === 'definitions')
          void queryClient.cancelQueries(crds).then(() => queryClient.invalidateQueries(crds));
      }),
    [],
  );
}
