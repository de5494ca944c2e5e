import { getAddressKey, selection } from '../../rollout/selection';
import { useStore } from '../../store';
import type { Row } from './rows';

/** A checkbox that selects or deselects all of `rows`. */
export function SelectBox({ rows, label }: { rows: Row[]; label: string }) {
  const selected = useStore(selection);
  const selectedCount = rows.filter((row) => selected.has(getAddressKey(row))).length;
  const allSelected = selectedCount === rows.length;
  function toggleSelection() {
    const next = new Map(selected);
    for (const { namespace, name } of rows) {
      if (allSelected) next.delete(getAddressKey({ namespace, name }));
      else next.set(getAddressKey({ namespace, name }), { namespace, name });
    }
    selection.set(next);
  }
  const setIndeterminate = (box: HTMLInputElement | null) => {
    if (box) box.indeterminate = selectedCount > 0 && !allSelected;
  };
  return (
    <label className="select">
      <input
        type="checkbox"
        aria-label={label}
        checked={allSelected}
        ref={setIndeterminate}
        onChange={toggleSelection}
      />
    </label>
  );
}
