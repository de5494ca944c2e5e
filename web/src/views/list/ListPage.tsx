import { Plus } from 'lucide-react';
import { useEffect, useMemo } from 'react';
import { useSearch } from 'wouter';
import { useParam } from '../../hooks/useParam';
import { liveState } from '../../live/workerClient';
import { lastListUrl, routes } from '../../routes';
import { useStore } from '../../store';
import { Button } from '../../ui/Button';
import { Page } from '../../ui/Page';
import { StoredDrafts } from '../notices/StoredDrafts';
import { InstanceList } from './InstanceList';
import { ListOmissions } from './ListOmissions';
import { NoInstances } from './NoInstances';
import { Orphans } from './Orphans';
import { joinRows } from './rows';

export function ListPage() {
  const state = useStore(liveState);
  const [namespace] = useParam('namespace');
  const query = useSearch();
  useEffect(() => lastListUrl.set(`/${location.search}`), [query]);
  const { rows, orphans } = useMemo(() => {
    const { rows, orphans } = joinRows(state);
    const isInNamespace = (item: { namespace: string }) => !namespace || item.namespace === namespace;
    return { rows: rows.filter(isInNamespace), orphans: orphans.filter(isInNamespace) };
  }, [state, namespace]);

  const createButton = (
    <Button variant="primary" icon={Plus} to={routes.create(namespace)}>
      New instance
    </Button>
  );
  return (
    <Page
      title="Instances"
      subtitle={namespace ? `GitLab in the namespace ${namespace}` : 'GitLab on this cluster'}
      actions={rows.length > 0 && createButton}
    >
      <StoredDrafts />
      <ListOmissions />
      {rows.length > 0 ? (
        <InstanceList rows={rows} orphans={orphans} />
      ) : (
        <>
          <Orphans orphans={orphans} />
          <NoInstances namespace={namespace} />
        </>
      )}
    </Page>
  );
}
