import { ListChecks } from 'lucide-react';
import { selection } from '../../rollout/selection';
import { currentRollout, selectToResume, type Rollout } from '../../rollout/state';
import { lastListUrl } from '../../routes';
import { useStore } from '../../store';
import { Button } from '../../ui/Button';
import { EmptyState } from '../../ui/EmptyState';
import { Page } from '../../ui/Page';
import { RolloutPlan } from './RolloutPlan';
import { RolloutProgress } from './RolloutProgress';

/** The rollout of the selected instances: its plan before it starts, and its progress afterwards (W32). */
export default function RolloutPage() {
  const current = useStore(currentRollout);
  const selected = useStore(selection);
  const breadcrumbs: [string, string][] = [['Instances', lastListUrl.get()]];

  function planAgain(ended: Rollout) {
    selectToResume(ended);
    currentRollout.set(undefined);
  }
  function renderContent() {
    if (current) return <RolloutProgress current={current} onPlanAgain={() => planAgain(current)} />;
    if (selected.size > 0) return <RolloutPlan instances={[...selected.values()]} />;
    return (
      <EmptyState
        icon={ListChecks}
        title="No instance is selected"
        action={<Button to={lastListUrl.get()}>Go to the instances</Button>}
      >
        Select the instances to upgrade in the list. A reload ends a rollout; planning it again follows the upgrades
        that are in progress.
      </EmptyState>
    );
  }

  return (
    <Page
      key={current ? 'following' : 'planning'}
      title={current ? 'Rollout' : 'Plan an upgrade'}
      breadcrumbs={breadcrumbs}
    >
      {renderContent()}
    </Page>
  );
}
