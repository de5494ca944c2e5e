import { CircleDashed } from 'lucide-react';
import { useState } from 'react';
import type { Address, Body, Cluster, Upgrade } from '../../api/types';
import { useInstanceAccess } from '../../hooks/usePermissions';
import { getDenialReason } from '../../model/permissions';
import { versionLabels } from '../../model/version';
import { routes } from '../../routes';
import { Button } from '../../ui/Button';
import { Card } from '../../ui/Card';
import { EmptyState } from '../../ui/EmptyState';
import { Input } from '../../ui/Input';
import { LabelledField } from '../../ui/LabelledField';
import { Notice } from '../../ui/Notice';
import { Tiles } from '../../ui/Tiles';
import { ManagedNotice } from '../notices/ManagedNotice';
import { BackupStatus } from './BackupStatus';
import { ConfirmUpgrade } from './ConfirmUpgrade';

interface Props {
  address: Address;
  instance: Body;
  versioning: Cluster['versions'];
}

/** Returns the title and text that explain why no version can be selected, or undefined if one can. */
function getEmptyStateText({ info }: Body, hasChoice: boolean): [title: string, text: string] | undefined {
  if (info.deletingSince) return ['This instance is being deleted', 'It can no longer be upgraded.'];
  if (!info.version?.running) return ['This instance has not run yet', 'Until it has, set its version in the editor.'];
  if (hasChoice) return undefined;
  return info.version.unlisted
    ? ['The Operator cannot list the versions', `${info.version.unlisted} You can still set one in the editor.`]
    : ['No upgrade is available', 'The Operator names no newer version that this instance can move to.'];
}

export function ChooseVersion({ address, instance, versioning }: Props) {
  const { health, version: { upgrades = [], follows, requested, digest } = {} } = instance.info;
  const [selectedVersion, setSelectedVersion] = useState('');
  // The consent to pin applies to one value of `follows`, and is requested again if that value changes.
  const [confirmedSource, setConfirmedSource] = useState<string>();
  const [request, setRequest] = useState<Upgrade>();
  const denialReason = getDenialReason(useInstanceAccess(address.namespace, address.name), 'gitlab', 'replace');

  // After a failed upgrade, requesting the same version again would have no effect.
  const availableVersions = upgrades.filter((version) => version !== requested);
  const [title, text] = getEmptyStateText(instance, !versioning.offered || availableVersions.length > 0) ?? [];
  const followsNotice = follows && (
    <Notice
      title={`This instance follows ${follows}`}
      action={
        <Button small to={routes.edit(address)}>
          Change that
        </Button>
      }
    >
      That decides its version, and the Operator upgrades it accordingly.
    </Notice>
  );
  if (title) {
    const backButton = <Button to={routes.instance(address)}>Back to {address.name}</Button>;
    return (
      !health.target && (
        <>
          {followsNotice}
          <EmptyState icon={CircleDashed} title={title} action={backButton}>
            {text}
          </EmptyState>
        </>
      )
    );
  }

  const label = versionLabels[versioning.numbers];
  const preselected = availableVersions.length === 1 && !health.target;
  // The available versions can change after the user has selected one.
  const version = versioning.offered
    ? (availableVersions.find((value) => value === selectedVersion || preselected) ?? '')
    : selectedVersion;
  const pin = follows !== undefined && confirmedSource === follows;
  const disabledReason = [
    denialReason,
    !version && 'Choose a version first.',
    Boolean(follows) && !pin && 'Agree to pin the version first.',
  ].find((reason) => typeof reason === 'string');
  return (
    <>
      <ManagedNotice body={instance} />
      {followsNotice}
      {health.state !== 'ready' && !health.target && (
        <Notice variant="warn" title={health.summary}>
          An upgrade is safest from a healthy instance.
        </Notice>
      )}
      <Card title={health.target ? 'Or choose another version' : 'Choose a version'}>
        {versioning.offered ? (
          <>
            <p className="muted">{label}s that the Operator can reach in one upgrade:</p>
            <Tiles
              label={label}
              options={availableVersions.map((value) => ({ value, label: value }))}
              value={version}
              onChange={setSelectedVersion}
            />
          </>
        ) : (
          <LabelledField
            label={label}
            help="This Operator does not list available versions. Upgrade one minor release at a time."
          >
            {(control) => <Input {...control} value={selectedVersion} onText={setSelectedVersion} />}
          </LabelledField>
        )}
        {follows && (
          <label className="checkbox">
            <input type="checkbox" checked={pin} onChange={() => setConfirmedSource(pin ? undefined : follows)} />
            Pin the instance to this version, and stop following {follows}
          </label>
        )}
        <BackupStatus address={address} />
        {denialReason && <Notice variant="neutral">{denialReason}</Notice>}
        <div className="actions end">
          {!health.target && <Button to={routes.instance(address)}>Cancel</Button>}
          <Button
            variant="primary"
            disabledReason={disabledReason}
            onClick={() => setRequest({ version, pin, uid: instance.uid, digest })}
          >
            Upgrade…
          </Button>
        </div>
      </Card>
      {request && <ConfirmUpgrade {...{ address, request }} onClose={() => setRequest(undefined)} />}
    </>
  );
}
