import type { PlanItem } from '../api/types';
import { RelativeTime } from '../ui/RelativeTime';

export function LastBackup({ backup }: Pick<PlanItem, 'backup'>) {
  if (!backup) return 'No backup is scheduled';
  if (!backup.lastSuccess) return backup.summary;
  return (
    <>
      <RelativeTime time={backup.lastSuccess} />
      {backup.suspended && ', and the schedule is suspended'}
    </>
  );
}
