import { useQuery } from '@tanstack/react-query';
import { planRollout } from '../../api/operations';
import type { Address } from '../../api/types';
import { LastBackup } from '../LastBackup';

/** An instance's last backup. It is read from a rollout plan, which includes it for any target version. */
export function BackupStatus({ address: { namespace, name } }: { address: Address }) {
  const { data, isPending } = useQuery({
    queryKey: ['backup', namespace, name],
    queryFn: () => planRollout({ instances: [{ namespace, name }], to: 'patch' }),
    staleTime: 30_000,
  });
  const placeholder = isPending ? '…' : 'Could not be read';
  return (
    <p>
      <span className="muted">Last backup:</span> {data ? <LastBackup backup={data.items[0]?.backup} /> : placeholder}
    </p>
  );
}
