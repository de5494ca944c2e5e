import { CircleArrowUp, Copy, ExternalLink, FileCode, Pencil, Trash2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import { addons } from '../../api/parts';
import type { Address, Body, Stored } from '../../api/types';
import { queries } from '../../hooks/queries';
import { prefetchQuery } from '../../hooks/queryClient';
import { useInstanceAccess } from '../../hooks/usePermissions';
import { changeHistory, filterChangesByInstance } from '../../live/history';
import { getHost } from '../../live/summary';
import { getStateLabel, healthVariants } from '../../model/health';
import { getDenialReason } from '../../model/permissions';
import { hasAvailableUpgrade } from '../../model/version';
import { routes } from '../../routes';
import { useStore } from '../../store';
import { Badge } from '../../ui/Badge';
import { Button } from '../../ui/Button';
import { createLazyScreen } from '../../ui/lazyScreen';
import { Page } from '../../ui/Page';
import { buildBreadcrumbs } from '../breadcrumbs';
import { DeleteDialog } from '../delete/DeleteDialog';
import { HealthCard } from '../health/HealthCard';
import { ManagedNotice } from '../notices/ManagedNotice';
import { StoredDrafts } from '../notices/StoredDrafts';
import { WithInstance } from '../WithInstance';
import { ChecksCard } from './ChecksCard';
import { Details } from './Details';
import { Events } from './Events';
import { ManagedFields } from './ManagedFields';
import { ManifestDialog } from './ManifestDialog';
import { Pipeline } from './Pipeline';
import { RootPassword } from './RootPassword';

const UndoHistory = createLazyScreen(() => import('../undo/UndoHistory'));

export function InstancePage({ address }: { address: Address }) {
  const { namespace, name } = address;
  // These two queries can take two round trips, so they are prefetched. More would exceed the connection limit.
  useEffect(() => {
    prefetchQuery(queries.checks({ namespace, name }));
    prefetchQuery(queries.workloads({ namespace, name }));
  }, [namespace, name]);
  return (
    <WithInstance address={address}>
      {(instance, stored) => <Instance {...{ address, instance, stored }} />}
    </WithInstance>
  );
}

function Instance({ address, instance, stored }: { address: Address; instance: Body; stored: Stored }) {
  const [dialog, setDialog] = useState<'manifest' | 'delete'>();
  const closeDialog = () => setDialog(undefined);
  const access = useInstanceAccess(address.namespace, address.name);
  const { health, url, deletingSince } = instance.info;
  const hasAddons = addons.some((addon) => stored.bodies[addon]);

  const observedChanges = filterChangesByInstance(useStore(changeHistory), address);

  const actions = (
    <>
      <Button variant="primary" icon={Pencil} to={routes.edit(address)}>
        Edit
      </Button>
      <Button
        icon={CircleArrowUp}
        to={routes.upgrade(address)}
        disabledReason={deletingSince && 'It is being deleted.'}
      >
        Upgrade
        {hasAvailableUpgrade(instance) && <span className="dot" title="An upgrade is available" />}
      </Button>
      <Button icon={FileCode} onClick={() => setDialog('manifest')}>
        Manifest
      </Button>
      <Button icon={Copy} to={routes.duplicate(address)}>
        Duplicate
      </Button>
      <Button
        icon={Trash2}
        disabledReason={getDenialReason(access, 'gitlab', 'delete')}
        onClick={() => setDialog('delete')}
      >
        Delete
      </Button>
    </>
  );
  const link = url && (
    <a href={url} target="_blank" rel="noreferrer">
      {getHost(instance)} <ExternalLink />
    </a>
  );
  return (
    <Page
      title={address.name}
      breadcrumbs={buildBreadcrumbs(address)}
      badge={<Badge variant={healthVariants[health.state]}>{getStateLabel(health)}</Badge>}
      subtitle={link}
      actions={actions}
    >
      <StoredDrafts onlyRoute={routes.edit(address)} />
      <div className="columns">
        <div className="stack">
          <HealthCard address={address} part="gitlab" body={instance} />
          {addons.map((part) => {
            const body = stored.bodies[part];
            return body && body.info.health.state !== 'ready' && <HealthCard key={part} {...{ address, part, body }} />;
          })}
          {observedChanges.length > 0 && <UndoHistory changes={observedChanges} stored={stored} />}
          <ManagedNotice body={instance} />
          {hasAddons && <Pipeline address={address} stored={stored} />}
          <ChecksCard address={address} />
          <Events address={address} />
          <ManagedFields address={address} stored={stored} />
          {!hasAddons && <Pipeline address={address} stored={stored} />}
        </div>
        <div className="stack">
          <Details instance={instance} />
          <RootPassword address={address} />
        </div>
      </div>
      {dialog === 'manifest' && <ManifestDialog address={address} stored={stored} onClose={closeDialog} />}
      {dialog === 'delete' && <DeleteDialog address={address} stored={stored} onClose={closeDialog} />}
    </Page>
  );
}
