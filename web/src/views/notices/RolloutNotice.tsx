import { countProgress, currentRollout, describeCompletion } from '../../rollout/state';
import { routes } from '../../routes';
import { useStore } from '../../store';
import { Button } from '../../ui/Button';
import { Notice } from '../../ui/Notice';

const running = { variant: 'busy', title: 'This tab is running a rollout' } as const;
const stopped = { variant: 'warn', title: 'The rollout has stopped' } as const;

/** Links to this tab's rollout from the other screens, until its result is closed. */
export function RolloutNotice() {
  const current = useStore(currentRollout);
  if (!current) return null;
  const { end } = current;
  const action = (
    <Button small to={routes.rollout}>
      Show the rollout
    </Button>
  );
  const ended = end?.outcome === 'done' ? describeCompletion(current) : stopped;
  const { variant, title } = end ? ended : running;
  return (
    <Notice variant={variant} action={action}>
      {title}: {countProgress(current).text}.
    </Notice>
  );
}
