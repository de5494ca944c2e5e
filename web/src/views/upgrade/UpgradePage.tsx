import { useQuery } from '@tanstack/react-query';
import type { Address, Body } from '../../api/types';
import { queries } from '../../hooks/queries';
import { useParam } from '../../hooks/useParam';
import { routes } from '../../routes';
import { Page } from '../../ui/Page';
import { QueryPlaceholder } from '../../ui/QueryPlaceholder';
import { buildBreadcrumbs } from '../breadcrumbs';
import { WithInstance } from '../WithInstance';
import { ChooseVersion } from './ChooseVersion';
import { UpgradeProgress } from './UpgradeProgress';

export default function UpgradePage({ address }: { address: Address }) {
  return (
    <WithInstance address={address} initialDraft>
      {(instance) => <UpgradeScreen address={address} instance={instance} />}
    </WithInstance>
  );
}

function UpgradeScreen({ address, instance }: { address: Address; instance: Body }) {
  const { data: cluster, error } = useQuery(queries.cluster);
  const [trackedVersion] = useParam('to');
  const { health, version } = instance.info;
  const target = health.target ?? (trackedVersion === version?.running ? trackedVersion : undefined);
  const runningVersions = [
    version?.gitlab && `GitLab ${version.gitlab}`,
    version?.chart && `chart ${version.chart}`,
  ].filter(Boolean);
  const versionNote = runningVersions.length > 0 ? `It runs ${runningVersions.join(', ')}.` : '';
  return (
    <Page
      title={`Upgrade ${address.name}`}
      breadcrumbs={[...buildBreadcrumbs(address), [address.name, routes.instance(address)]]}
      subtitle={`In the namespace ${address.namespace}. ${versionNote}`}
    >
      <div className="stack narrow">
        {target && <UpgradeProgress {...{ address, instance, target }} />}
        {(!target || (health.target && health.state === 'failed')) &&
          (cluster ? (
            <ChooseVersion {...{ address, instance }} versioning={cluster.versions} />
          ) : (
            <QueryPlaceholder subject="the versions" error={error} />
          ))}
      </div>
    </Page>
  );
}
