import { useQuery } from '@tanstack/react-query';
import type { Address } from '../../api/types';
import { queries } from '../../hooks/queries';
import { Card } from '../../ui/Card';
import { Command } from '../../ui/Command';

/** The command that prints the initial root password. Bridge never displays a Secret's value. */
export function RootPassword({ address }: { address: Address }) {
  const command = useQuery(queries.workloads(address)).data?.rootPasswordCommand;
  return (
    command && (
      <Card title="First sign-in">
        <p className="muted">The user is root. This prints its first password:</p>
        <Command text={command} />
      </Card>
    )
  );
}
