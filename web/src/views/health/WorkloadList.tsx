import { useState } from 'react';
import type { Workload } from '../../api/types';
import type { StatusVariant } from '../../model/health';
import { Disclosure } from '../../ui/Disclosure';
import { StatusIcon } from '../../ui/StatusIcon';

const states: Record<Workload['state'], [StatusVariant, string]> = {
  failing: ['bad', 'failing'],
  pending: ['warn', 'not ready'],
  ready: ['good', 'ready'],
  complete: ['good', 'complete'],
  superseded: ['neutral', 'from an earlier attempt'],
};

/** Lists the workloads with their states. `open` applies until the user toggles the list. */
export function WorkloadList({ workloads, open }: { workloads: Workload[]; open: boolean }) {
  const [userOpen, setUserOpen] = useState<boolean>();
  if (workloads.length === 0) return null;
  const stateCounts = [...new Set(workloads.map(({ state }) => state))].map(
    (state) => `${workloads.filter((other) => other.state === state).length} ${states[state][1]}`,
  );
  return (
    <Disclosure summary="Workloads" note={stateCounts.join(', ')} open={userOpen ?? open} onToggle={setUserOpen}>
      <ul className="lines" aria-label="Workloads">
        {workloads.map(({ kind, name, state, ready, desired }) => (
          <li key={`${kind}/${name}`}>
            <StatusIcon variant={states[state][0]} />
            <div>
              <strong>{name}</strong>{' '}
              <span className="muted">
                · {kind} · {ready}/{desired} · {states[state][1]}
              </span>
            </div>
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}
