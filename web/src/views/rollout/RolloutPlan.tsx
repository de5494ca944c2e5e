import { useState } from 'react';
import { getFirstMessage, hasCause } from '../../api/problem';
import type { PlanItem } from '../../api/types';
import { useDebounced } from '../../hooks/useDebounced';
import { formatCount, formatSentence } from '../../model/text';
import { runRollout } from '../../rollout/run';
import { getAddressKey, selection, type SelectedInstance } from '../../rollout/selection';
import { defaultSettings, initialSettings, needsUpgrade, type Settings } from '../../rollout/state';
import { lastListUrl } from '../../routes';
import { Button } from '../../ui/Button';
import { Loading } from '../../ui/Loading';
import { Notice } from '../../ui/Notice';
import { QueryFailure } from '../../ui/QueryFailure';
import { LastBackup } from '../LastBackup';
import { closeTabWarning, ConfirmRollout } from './ConfirmRollout';
import { RolloutRow } from './RolloutRow';
import { RolloutSettings, type SettingsInput } from './RolloutSettings';
import { RolloutTable } from './RolloutTable';
import { usePlan } from './usePlan';

const actions = {
  upgrade: ['info', 'To upgrade'],
  follow: ['busy', 'In progress'],
  done: ['good', 'At target'],
  skip: ['neutral', 'Skipped'],
  blocked: ['bad', 'Blocked'],
} as const;

function toSettingsInput({ to, batch, pin }: Settings): SettingsInput {
  const isRelative = to === 'patch' || to === 'latest';
  return { target: isRelative ? to : 'version', version: isRelative ? '' : to, batch: String(batch), pin };
}

function formatPlanSummary(items: PlanItem[]): string {
  return Object.entries(actions)
    .map(([action, [, label]]) => [items.filter((item) => item.action === action).length, label] as const)
    .flatMap(([itemCount, label]) => (itemCount > 0 ? [`${label}: ${itemCount}`] : []))
    .join(' · ');
}

export function RolloutPlan({ instances }: { instances: SelectedInstance[] }) {
  const [settingsInput, setSettingsInput] = useState(() => toSettingsInput(initialSettings.get()));
  // A snapshot of the plan in the confirmation dialog, so that a refetch does not change what is started.
  const [confirming, setConfirming] = useState<PlanItem[]>();
  const { target, version, pin } = settingsInput;
  const isTyping = useDebounced(version) !== version;
  const to = target === 'version' ? version : target;
  const plan = usePlan({ instances, to, pin }, to !== '' && !isTyping);
  const items = plan.error ? undefined : plan.data?.items;
  const batch = /^[1-9]\d{0,3}$/.test(settingsInput.batch) ? Number(settingsInput.batch) : undefined;
  const errors = {
    version:
      target === 'version' && plan.error && hasCause(plan.error, 'invalid')
        ? formatSentence(getFirstMessage(plan.error))
        : undefined,
    batch: batch ? undefined : 'Enter a whole number from 1 to 9999.',
  };
  const blocked = items?.filter(({ action }) => action === 'blocked') ?? [];
  const disabledReason = [
    !to && 'Choose a version first.',
    errors.batch,
    !items && 'There is no plan yet.',
    blocked.length > 0 && 'Fix the blocked instances first, or leave them out.',
    !items?.some(needsUpgrade) && 'The plan has nothing to upgrade.',
  ].find((reason) => typeof reason === 'string');

  function startRollout(items: PlanItem[]) {
    selection.set(new Map());
    initialSettings.set(defaultSettings);
    void runRollout(items, { to, pin, batch: batch ?? 1 });
  }
  function excludeBlocked() {
    const next = new Map(selection.get());
    for (const item of blocked) next.delete(getAddressKey(item));
    selection.set(next);
  }
  function renderPlan() {
    if (plan.error) return !errors.version && <QueryFailure subject="the plan" error={plan.error} />;
    if (!items) return to && <Loading />;
    return (
      <RolloutTable label="Plan" summary={formatPlanSummary(items)} columns={['Plan', 'Last backup']}>
        {items.map((item) => {
          const [variant, label] = actions[item.action];
          return (
            <RolloutRow
              key={getAddressKey(item)}
              {...{ item, variant, label }}
              message={item.reason}
              failed={item.action === 'blocked'}
            >
              <td data-label="Last backup">
                <LastBackup backup={item.backup} />
              </td>
            </RolloutRow>
          );
        })}
      </RolloutTable>
    );
  }

  return (
    <>
      {' '}
      <RolloutSettings {...{ instances, settingsInput, errors }} onChange={setSettingsInput} />
      {blocked.length > 0 && (
        <Notice
          variant="warn"
          title={`The rollout is blocked by ${formatCount(blocked.length, 'instance')}`}
          action={
            <Button small onClick={excludeBlocked}>
              Leave {blocked.length === 1 ? 'it' : 'them'} out
            </Button>
          }
        >
          Nothing starts while an upgrade has failed, or an upgraded instance is unhealthy. Fix it, or leave it out.
        </Notice>
      )}
      {renderPlan()}
      <div className="action-bar">
        <div className="bar-status" role="status">
          {items && disabledReason ? disabledReason : closeTabWarning}
        </div>
        <Button to={lastListUrl.get()}>Cancel</Button>
        <Button variant="primary" disabledReason={disabledReason} onClick={() => setConfirming(items)}>
          Start…
        </Button>
      </div>
      {confirming && (
        <ConfirmRollout
          items={confirming}
          batch={batch ?? 1}
          onStart={() => startRollout(confirming)}
          onClose={() => setConfirming(undefined)}
        />
      )}
    </>
  );
}
