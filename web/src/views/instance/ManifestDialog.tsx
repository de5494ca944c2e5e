import { useQuery } from '@tanstack/react-query';
import { getManifest } from '../../api/operations';
import { hasCause, toProblem } from '../../api/problem';
import type { Address, Stored } from '../../api/types';
import { Dialog } from '../../ui/Dialog';
import { Manifest } from '../../ui/Manifest';
import { Notice } from '../../ui/Notice';
import { QueryPlaceholder } from '../../ui/QueryPlaceholder';
import { OmittedNotice } from '../notices/OmittedNotice';

/** Fetches the manifest, and the paths of the masked values that it omits (F7). */
async function fetchManifest(address: Address) {
  try {
    return { text: await getManifest(address, false), omitted: [] };
  } catch (error) {
    if (!hasCause(error, 'hidden-values')) throw error;
    return {
      text: await getManifest(address, true),
      omitted: toProblem(error).errors.map(({ location }) => location),
    };
  }
}

export function ManifestDialog({
  address,
  stored,
  onClose,
}: {
  address: Address;
  stored: Stored;
  onClose: () => void;
}) {
  const { data, error } = useQuery({
    queryKey: ['manifest', address],
    queryFn: () => fetchManifest(address),
    gcTime: 0,
  });
  const unavailableReasons = Object.values(stored.unavailable);
  return (
    <Dialog wide title={`Manifest of ${address.name}`} namespace={address.namespace} onClose={onClose}>
      <p className="muted">
        The instance and its add-ons, ready for a Git repository or the command in its first line.
      </p>
      {unavailableReasons.length > 0 && <Notice>{unavailableReasons.join(' ')}</Notice>}
      {data && <OmittedNotice paths={data.omitted} />}
      {data ? (
        <Manifest text={data.text} fileName={`${address.name}.yaml`} />
      ) : (
        <QueryPlaceholder subject="the manifest" error={error} />
      )}
    </Dialog>
  );
}
