import { formatCount } from '../../model/text';
import { Button } from '../../ui/Button';
import { Notice } from '../../ui/Notice';
import { showWarnings } from './ValidationResults';

/** The number of warnings at the top of the review, with a button that scrolls to them. */
export function WarningsNotice({ count }: { count: number }) {
  const action = (
    <Button small onClick={showWarnings}>
      Show the warnings
    </Button>
  );
  return (
    <Notice variant="warn" title={formatCount(count, 'warning')} action={action}>
      GitLab may not run as you expect. A warning does not stop you from saving.
    </Notice>
  );
}
