import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useParam } from '../../hooks/useParam';
import { formatCount } from '../../model/text';
import { Button } from '../../ui/Button';
import { InstanceRow } from './InstanceRow';
import type { Row } from './rows';
import { SelectBox } from './SelectBox';
import { SortHeader } from './SortHeader';

/** Only one page of rows is rendered, so the render time does not depend on the instance count. */
const pageSize = 50;

export function InstanceTable({ rows }: { rows: Row[] }) {
  const [requestedPage, setPage] = useParam('page');
  const pageCount = Math.ceil(rows.length / pageSize);
  const page = Math.min(Math.max(Number.parseInt(requestedPage) || 1, 1), pageCount);
  const visibleItems = rows.slice((page - 1) * pageSize, page * pageSize);
  const goToPage = (to: number) => {
    setPage(String(to));
    scrollTo(0, 0);
  };
  return (
    <div className="table-frame">
      <table className="instances" aria-label="Instances">
        <thead>
          <tr>
            <th className="tick">
              <SelectBox rows={rows} label={`Select all ${formatCount(rows.length, 'instance')}`} />
            </th>
            <SortHeader sortKey="name" label="Name" />
            <SortHeader sortKey="namespace" label="Namespace" />
            <SortHeader sortKey="state" label="Status" />
            <SortHeader sortKey="version" label="Version" />
            <SortHeader sortKey="edition" label="Edition" />
            <th>Add-ons</th>
          </tr>
        </thead>
        <tbody>
          {visibleItems.map((row) => (
            <InstanceRow key={`${row.namespace}/${row.name}`} row={row} />
          ))}
        </tbody>
      </table>
      {pageCount > 1 && (
        <nav className="pager" aria-label="Pages">
          <span>
            Page {page} of {pageCount} · {formatCount(rows.length, 'instance')}
          </span>
          <Button
            small
            icon={ChevronLeft}
            aria-label="Previous page"
            disabledReason={page === 1 ? 'This is the first page.' : undefined}
            onClick={() => goToPage(page - 1)}
          />
          <Button
            small
            icon={ChevronRight}
            aria-label="Next page"
            disabledReason={page === pageCount ? 'This is the last page.' : undefined}
            onClick={() => goToPage(page + 1)}
          />
        </nav>
      )}
    </div>
  );
}
