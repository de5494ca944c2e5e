import { useOutage } from '../../hooks/useOutage';
import { liveState } from '../../live/workerClient';
import { useStore } from '../../store';
import { Badge } from '../../ui/Badge';

export function ConnectionBadge() {
  const instances = useStore(liveState).kinds.gitlab;
  if (useOutage()) return <Badge variant="warn">Stale</Badge>;
  if (!instances) return <Badge variant="neutral">Connecting</Badge>;
  return instances.problem ? <Badge variant="neutral">Not live</Badge> : <Badge variant="good">Live</Badge>;
}
