import { Search } from 'lucide-react';
import { useMemo } from 'react';
import { setParams, useParam } from '../../hooks/useParam';
import type { Summary } from '../../live/summary';
import { Button } from '../../ui/Button';
import { EmptyState } from '../../ui/EmptyState';
import { Input } from '../../ui/Input';
import { Segments } from '../../ui/Segments';
import { InstanceTable } from './InstanceTable';
import { Orphans } from './Orphans';
import { filters, searchRows, sortRows, type Row } from './rows';
import { SelectionBar } from './SelectionBar';

export function InstanceList({ rows, orphans }: { rows: Row[]; orphans: Summary[] }) {
  const [text] = useParam('q');
  const [show] = useParam('show');
  const [order] = useParam('sort');
  const sorted = useMemo(() => sortRows(rows, order), [rows, order]);
  const matchingRows = searchRows(sorted, text);
  const filter = filters.find(({ id }) => id === show) ?? filters[0];
  const visibleItems = matchingRows.filter(filter.test);
  const matchingOrphans = searchRows(orphans, text);
  const visibleOrphans = filter.orphans ? matchingOrphans : [];
  return (
    <>
      <div className="toolbar">
        <div className="search">
          <Search />
          <Input
            type="search"
            aria-label="Search instances"
            placeholder="Name, label, version or edition"
            value={text}
            onText={(q) => setParams({ q, page: '' })}
          />
        </div>
        <Segments
          label="Show"
          options={filters.map(({ id, label, test, orphans }) => ({
            id,
            label,
            count: matchingRows.filter(test).length + (orphans ? matchingOrphans.length : 0),
          }))}
          value={filter.id}
          onChange={(show) => setParams({ show, page: '' })}
        />
      </div>
      {visibleItems.length > 0 && <InstanceTable rows={visibleItems} />}
      <Orphans orphans={visibleOrphans} />
      <SelectionBar visibleItems={visibleItems} />
      {visibleItems.length + visibleOrphans.length === 0 && (
        <EmptyState
          icon={Search}
          title="No instance matches"
          action={<Button onClick={() => setParams({ q: '', show: '' })}>Show all</Button>}
        />
      )}
    </>
  );
}
