import { parts } from '../../api/parts';
import type { Address, Part, Stored } from '../../api/types';
import { hasMaskedValues } from '../../model/masking';
import { Notice } from '../../ui/Notice';
import { ReplicationSlotWarning } from '../notices/ReplicationSlotWarning';
import { RetainedResources } from './RetainedResources';

interface Props {
  address: Address;
  stored: Stored;
  partsToDelete: Part[];
  formatTitle: (part: Part) => string;
}

/** Lists the resources that a deletion removes and those that it retains. */
export function DeletionEffects({ address, stored: { bodies, unavailable }, partsToDelete, formatTitle }: Props) {
  const retainedParts = parts.filter((part) => bodies[part] && !partsToDelete.includes(part));
  const duplicates = partsToDelete
    .flatMap((part) => bodies[part]?.info.notices ?? [])
    .filter(({ code }) => code === 'duplicate');
  return (
    <>
      <div className="fates">
        <section aria-label="What is deleted">
          <h3>What is deleted</h3>
          <ul>
            {partsToDelete.map((part) => (
              <li key={part}>
                {formatTitle(part)}
                {part === 'gitlab' && ', and the workloads that the Operator runs for it'}
              </li>
            ))}
            {duplicates.length > 0 && <li>Every other add-on that refers to this instance</li>}
          </ul>
        </section>
        <section aria-label="What is retained">
          <h3>What is retained</h3>
          <ul>
            {retainedParts.map((part) => (
              <li key={part}>{formatTitle(part)}, without an instance</li>
            ))}
            {Object.keys(unavailable).length > 0 && <li>Any add-on that you cannot see</li>}
            <li>Data in external databases and object storage</li>
            <li>Your Secrets, and the namespace</li>
          </ul>
        </section>
      </div>
      {bodies.gitlab && <RetainedResources address={address} />}
      {partsToDelete.some((part) => hasMaskedValues(bodies[part])) && (
        <Notice variant="warn" title="Inline passwords are deleted permanently">
          The settings hold passwords that Bridge masks and leaves out of manifests and duplicates. If you still need
          them, read them with kubectl first.
        </Notice>
      )}
      {partsToDelete.includes('siphon') && bodies.siphon && <ReplicationSlotWarning siphon={bodies.siphon} />}
    </>
  );
}
