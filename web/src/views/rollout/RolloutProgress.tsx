import { useLocation } from 'wouter';
import type { PlanItem } from '../../api/types';
import { useOutage } from '../../hooks/useOutage';
import { liveState } from '../../live/workerClient';
import { formatSentence } from '../../model/text';
import { getAddressKey } from '../../rollout/selection';
import { countProgress, currentRollout, describeCompletion, needsUpgrade, type Rollout } from '../../rollout/state';
import { lastListUrl } from '../../routes';
import { useStore } from '../../store';
import { Button } from '../../ui/Button';
import { Headline } from '../../ui/Headline';
import { Notice } from '../../ui/Notice';
import { RolloutRow } from './RolloutRow';
import { RolloutTable } from './RolloutTable';

const states = {
  queued: ['neutral', 'Queued'],
  upgrading: ['busy', 'Upgrading'],
  done: ['good', 'Done'],
  failed: ['bad', 'Failed'],
  skipped: ['neutral', 'Skipped'],
  untouched: ['neutral', 'Untouched'],
} as const;

const resumeHint =
  'No more upgrades are started, and those in progress continue. Plan again to follow them and upgrade the rest.';

const outcomeHeadlines = {
  failed: { variant: 'bad', title: 'The rollout has stopped' },
  rejected: { variant: 'bad', title: 'The rollout was not started' },
  stopped: { variant: 'warn', title: 'You stopped the rollout', detail: resumeHint },
  lost: { variant: 'warn', title: 'The connection to Bridge was lost', detail: resumeHint },
} as const;

const failureHeadline = {
  variant: 'bad',
  title: 'An upgrade has failed',
  detail: 'The queued instances will not start. Those in progress are followed until they finish.',
} as const;

export function RolloutProgress({ current, onPlanAgain }: { current: Rollout; onPlanAgain: () => void }) {
  const { items, progress, problem, end, settings, stop } = current;
  const liveInstances = useStore(liveState).kinds.gitlab?.items;
  const isOffline = useOutage() !== undefined;
  const [, navigate] = useLocation();
  const { done, total, text } = countProgress(current);
  const hasFailure = [...progress.values()].some(({ state }) => state === 'failed');
  const running = hasFailure
    ? failureHeadline
    : ({ variant: 'busy', title: `Upgrading, ${settings.batch} at a time` } as const);
  const headline = end
    ? {
        detail: end.message && formatSentence(end.message),
        ...(end.outcome === 'done' ? describeCompletion(current) : outcomeHeadlines[end.outcome]),
      }
    : running;

  function getRowProps(item: PlanItem) {
    const { state, message } = progress.get(getAddressKey(item)) ?? {
      state: needsUpgrade(item) ? 'queued' : 'skipped',
      message: item.reason,
    };
    if (end?.outcome === 'rejected') return { variant: 'neutral', label: 'Untouched', failed: false } as const;
    if (end && (state === 'queued' || state === 'upgrading')) {
      // The server may have started this upgrade as the stream ended, so the instance's live state is displayed.
      const liveInstance = isOffline ? undefined : liveInstances?.get(getAddressKey(item));
      const message =
        liveInstance && `Now: ${liveInstance.summary}${liveInstance.version ? `, at ${liveInstance.version}` : ''}.`;
      return { variant: 'neutral', label: 'Not followed', message, failed: liveInstance?.state === 'failed' } as const;
    }
    const [variant, label] = states[state];
    return { variant, label, message, failed: state === 'failed' };
  }
  function closeRollout() {
    navigate(lastListUrl.get());
    currentRollout.set(undefined);
  }
  return (
    <>
      <section className="card" aria-label="Progress">
        <Headline {...headline} />
        <label className="meter">
          <progress max={total} value={done} />
          {text}
        </label>
        {problem && !end && (
          <Notice variant="warn" title="The rollout is waiting for the cluster">
            {formatSentence(problem.detail ?? 'It does not respond')} The rollout then resumes automatically.
          </Notice>
        )}
      </section>
      <RolloutTable label="Rollout" columns={['Progress']}>
        {items.map((item) => (
          <RolloutRow key={getAddressKey(item)} item={item} {...getRowProps(item)} />
        ))}
      </RolloutTable>
      <div className="action-bar">
        <div className="bar-status">{!end && 'Closing or reloading this tab starts no more upgrades.'}</div>
        {!end && <Button onClick={stop}>Start no more</Button>}
        {end && (
          <Button variant={end.outcome === 'done' ? 'primary' : undefined} onClick={closeRollout}>
            Close
          </Button>
        )}
        {end && end.outcome !== 'done' && (
          <Button variant="primary" onClick={onPlanAgain}>
            Plan again
          </Button>
        )}
      </div>
    </>
  );
}
