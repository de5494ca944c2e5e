import type { PlanItem } from '../../api/types';
import { formatCount } from '../../model/text';
import { needsUpgrade } from '../../rollout/state';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Notice } from '../../ui/Notice';

export const closeTabWarning = 'Closing or reloading this tab starts no more upgrades.';

export function ConfirmRollout(props: { items: PlanItem[]; batch: number; onStart: () => void; onClose: () => void }) {
  const { items, batch, onStart, onClose } = props;
  const upgradeItems = items.filter(needsUpgrade);
  const missingBackupCount = upgradeItems.filter(
    ({ action, backup }) => action === 'upgrade' && !backup?.lastSuccess,
  ).length;
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" onClick={onStart}>
        Start the rollout
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Upgrade ${formatCount(upgradeItems.length, 'instance')}, ${batch} at a time?`}
      {...{ onClose, actions }}
    >
      <p>
        Each upgrade migrates a database, and choosing the old version again does not undo that. The first failure
        starts no more.
      </p>
      {missingBackupCount > 0 && (
        <Notice variant="warn">
          Bridge knows of no successful backup for {formatCount(missingBackupCount, 'instance')}.
        </Notice>
      )}
      <Notice title="Keep this tab open">
        {closeTabWarning} Those in progress continue. You can visit Bridge’s other screens in this tab meanwhile.
      </Notice>
    </Dialog>
  );
}
