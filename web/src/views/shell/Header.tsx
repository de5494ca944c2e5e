import { useQuery } from '@tanstack/react-query';
import { Server, UserRound } from 'lucide-react';
import { Link } from 'wouter';
import type { Connection } from '../../api/types';
import { queries } from '../../hooks/queries';
import { routes } from '../../routes';
import { Brand } from '../../ui/Brand';
import { ThemeButton } from '../../ui/ThemeButton';
import { Banners } from './Banners';
import { ConnectionBadge } from './ConnectionBadge';
import { NamespacePicker } from './NamespacePicker';

export function Header({ connection }: { connection: Connection }) {
  const { data: cluster, isPending } = useQuery(queries.cluster);
  const user = cluster?.user?.name ?? (isPending ? '…' : 'Unknown user');
  const [, accountNamespace, account] = /^system:serviceaccount:(.+):(.+)$/.exec(user) ?? [];
  return (
    <header className="top">
      <a className="skip" href="#content">
        Skip to the content
      </a>
      <div className="bar">
        <Link className="brand" href={routes.list()}>
          <Brand />
        </Link>
        <NamespacePicker />
        <div className="identity" title={`Context ${connection.context}, at ${connection.server}`}>
          <Server />
          <span>
            <strong>{connection.context}</strong>
            <small>{connection.server.replace(/^https:\/\//, '')}</small>
          </span>
        </div>
        <div className="identity" title={`Acting as ${user}`}>
          <UserRound />
          <span>
            <strong>{account ?? user}</strong>
            {account && <small>ServiceAccount in {accountNamespace}</small>}
          </span>
        </div>
        <ConnectionBadge />
        <div className="bar-end">
          <a className="button quiet" href="/docs" target="_blank">
            API
          </a>
          <ThemeButton />
        </div>
      </div>
      <Banners />
    </header>
  );
}
