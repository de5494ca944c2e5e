import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { PlanItem } from '../../api/types';
import type { StatusVariant } from '../../model/health';
import { formatSentence } from '../../model/text';
import { routes } from '../../routes';
import { Badge } from '../../ui/Badge';

interface RolloutRowProps {
  item: PlanItem;
  variant: StatusVariant | 'info';
  label: string;
  message?: string;
  failed: boolean;
  /** Additional table cells. */
  children?: ReactNode;
}

export function RolloutRow({ item, variant, label, message, failed, children }: RolloutRowProps) {
  return (
    <tr>
      <td className="name">
        <Link href={routes.instance(item)}>{item.name}</Link>
        <small>{item.namespace}</small>
      </td>
      <td className="versions">
        {item.from || '–'}
        {item.to && item.to !== item.from && ` → ${item.to}`}
      </td>
      <td className="state">
        <Badge variant={variant}>{label}</Badge>
        {message && <small>{formatSentence(message)}</small>}
        {failed && (
          <Link className="upgrade-link" href={routes.instance(item)}>
            See the diagnosis
          </Link>
        )}
      </td>
      {children}
    </tr>
  );
}
