import { Boxes, CloudOff, Lock, PackageOpen, Plus } from 'lucide-react';
import { Problem } from '../../api/problem';
import { deleteStoredNamespace, useNamespaces } from '../../hooks/useNamespaces';
import { useOutage } from '../../hooks/useOutage';
import { setParams } from '../../hooks/useParam';
import { usePermissions } from '../../hooks/usePermissions';
import { liveState } from '../../live/workerClient';
import { routes } from '../../routes';
import { useStore } from '../../store';
import { Button } from '../../ui/Button';
import { EmptyState } from '../../ui/EmptyState';
import { Loading } from '../../ui/Loading';
import { QueryFailure } from '../../ui/QueryFailure';
import { OpenByName } from './OpenByName';

/** The empty state of the list: its cause, and the next action. */
export function NoInstances({ namespace }: { namespace: string }) {
  const { items, problem } = useStore(liveState).kinds.gitlab ?? {};
  const outage = useOutage();
  const { defaultNamespace, canList } = useNamespaces();
  const canListInstances = usePermissions(namespace || defaultNamespace)?.gitlabs.list;

  if (problem?.status === 501) {
    return (
      <EmptyState icon={PackageOpen} title="This cluster cannot hold instances yet">
        Bridge configures GitLab through the GitLab Operator. Once its CRDs are installed, you can create the first
        instance here.
      </EmptyState>
    );
  }
  if ((!items && problem?.status === 403) || (namespace && canListInstances === false)) {
    const removeNamespace = () => {
      deleteStoredNamespace(namespace);
      setParams({ namespace: '' });
    };
    return (
      <EmptyState
        icon={Lock}
        title={`You may not list instances in ${namespace || defaultNamespace}`}
        action={
          <>
            <OpenByName namespace={namespace || defaultNamespace} />
            {namespace && !canList && <Button onClick={removeNamespace}>Forget this namespace</Button>}
          </>
        }
      >
        If your Role names an instance, open it by that name. If you have permissions in another namespace, type its
        name in the picker above. “kubectl bridge check” prints the Role to ask for.
      </EmptyState>
    );
  }
  if (!items && outage) {
    return (
      <EmptyState icon={CloudOff} title="Waiting for the cluster">
        The instances appear as soon as it can be reached.
      </EmptyState>
    );
  }
  if (!items) return problem ? <QueryFailure subject="the instances" error={new Problem(problem)} /> : <Loading />;

  const createButton = (
    <Button variant="primary" icon={Plus} to={routes.create(namespace)}>
      New instance
    </Button>
  );
  return (
    <EmptyState
      icon={Boxes}
      title={namespace ? `No instance in ${namespace} yet` : 'Create your first GitLab instance'}
      action={createButton}
    >
      Give it a name and a domain, and point it at its databases. You review everything before it is saved.
    </EmptyState>
  );
}
