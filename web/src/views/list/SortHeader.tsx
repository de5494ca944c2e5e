import { ArrowDown, ArrowUp } from 'lucide-react';
import { setParams, useParam } from '../../hooks/useParam';
import type { SortKey } from './rows';

export function SortHeader({ sortKey, label }: { sortKey: SortKey; label: string }) {
  const order = useParam('sort')[0] || 'name';
  const directions: Record<string, 'ascending' | 'descending'> = {
    [sortKey]: 'ascending',
    [`-${sortKey}`]: 'descending',
  };
  const direction = Object.hasOwn(directions, order) ? directions[order] : undefined;
  return (
    <th aria-sort={direction}>
      <button type="button" onClick={() => setParams({ sort: order === sortKey ? `-${sortKey}` : sortKey, page: '' })}>
        {label}
        {direction && (direction === 'ascending' ? <ArrowUp /> : <ArrowDown />)}
      </button>
    </th>
  );
}
