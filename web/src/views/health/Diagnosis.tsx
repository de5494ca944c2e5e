import { useQuery } from '@tanstack/react-query';
import { partNames } from '../../api/parts';
import type { Address, Body, Part } from '../../api/types';
import { queries } from '../../hooks/queries';
import { Notice } from '../../ui/Notice';
import { QueryFailure } from '../../ui/QueryFailure';
import { Causes } from './Causes';
import { WorkloadList } from './WorkloadList';

/** The failure causes and recommended action for `part`. The workload list and errors appear only for the instance. */
export function Diagnosis({ address, part, body }: { address: Address; part: Part; body: Body }) {
  const { state, advice } = body.info.health;
  const { data, error } = useQuery(queries.workloads(address, state !== 'ready'));
  // After a failed refetch, the cached data may be stale, so it is not displayed.
  const { items = [], unread: forbiddenResources = [] } = (error ? undefined : data) ?? {};
  const partWorkloads = items.filter(
    ({ ownerKind, ownerName }) => ownerKind === partNames[part].kind && ownerName === body.name,
  );
  return (
    <>
      <Causes workloads={partWorkloads} />
      {advice && <Notice title="What to do">{advice}</Notice>}
      {part === 'gitlab' && (
        <>
          {error && <QueryFailure subject="the workloads" error={error} />}
          {forbiddenResources.length > 0 && (
            <Notice variant="neutral" title="Bridge cannot read all resources for the diagnosis">
              {forbiddenResources.map((note) => (
                <p key={note}>{note}</p>
              ))}
              <p className="muted">“kubectl bridge check” prints the Role to ask for.</p>
            </Notice>
          )}
          <WorkloadList
            workloads={items}
            open={state === 'unavailable' && !partWorkloads.some(({ troubles }) => troubles.length)}
          />
        </>
      )}
    </>
  );
}
