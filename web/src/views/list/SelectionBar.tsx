import { CircleArrowUp } from 'lucide-react';
import { useLocation } from 'wouter';
import { formatCount } from '../../model/text';
import { getAddressKey, selection } from '../../rollout/selection';
import { currentRollout } from '../../rollout/state';
import { routes } from '../../routes';
import { useStore } from '../../store';
import { Button } from '../../ui/Button';
import type { Row } from './rows';

/** The actions for the selected rows. `visibleItems` are the rows that match the search and the filter. */
export function SelectionBar({ visibleItems }: { visibleItems: Row[] }) {
  const selected = useStore(selection);
  const current = useStore(currentRollout);
  const [, navigate] = useLocation();
  if (selected.size === 0) return null;
  const hiddenCount = selected.size - visibleItems.filter((row) => selected.has(getAddressKey(row))).length;
  return (
    <div className="action-bar">
      <div className="bar-status" role="status">
        {formatCount(selected.size, 'instance')} selected{hiddenCount > 0 && `, ${hiddenCount} of them not shown here`}
      </div>
      <Button onClick={() => selection.set(new Map())}>Clear</Button>
      <Button
        variant="primary"
        icon={CircleArrowUp}
        disabledReason={current && !current.end ? 'This tab is running a rollout. Wait for it, or stop it.' : undefined}
        onClick={() => {
          currentRollout.set(undefined);
          navigate(routes.rollout);
        }}
      >
        Plan an upgrade
      </Button>
    </div>
  );
}
