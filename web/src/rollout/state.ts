// The tab's rollout state. It is stored outside React, so that a rollout continues across navigation.
import type { ProblemDetails } from '../api/problem';
import type { PlanItem, Progress } from '../api/types';
import { formatCount } from '../model/text';
import { createStore } from '../store';
import { getAddressKey, selection, type SelectedInstance } from './selection';

export interface Settings {
  /** "patch", "latest" or a version. */
  to: string;
  batch: number;
  pin: boolean;
}

/** The initial settings of the plan. Like the selection, they persist across navigation. */
export const defaultSettings: Settings = { to: 'patch', batch: 1, pin: false };
export const initialSettings = createStore(defaultSettings);

export interface Rollout {
  settings: Settings;
  items: PlanItem[];
  progress: ReadonlyMap<string, Progress>;
  /** The current connection error. The server keeps retrying. */
  problem?: ProblemDetails;
  /** Only `done` and `failed` are results from the server. After `stopped` and `lost`, `progress` is stale. */
  end?: { outcome: 'done' | 'failed' | 'rejected' | 'stopped' | 'lost'; message?: string };
  stop: () => void;
}

export const currentRollout = createStore<Rollout | undefined>(undefined);

/** Whether the rollout starts or awaits an upgrade of this instance. */
export const needsUpgrade = ({ action }: PlanItem) => action === 'upgrade' || action === 'follow';

/**
 * Selects a rollout's instances again, each with the version that its plan chose. Without those, "latest" would take
 * the finished instances one release further.
 */
export function selectToResume({ items, settings }: Rollout): void {
  const isRelative = settings.to === 'patch' || settings.to === 'latest';
  const instances = items.map(({ namespace, name, action, from, to }): SelectedInstance => {
    const target = to ?? (action === 'skip' ? '' : from);
    // An upgrade that someone else started can have a target that is no version, such as "chart 10.3.0".
    return { namespace, name, to: isRelative && /^\d/.test(target) ? target : undefined };
  });
  selection.set(new Map(instances.map((instance) => [getAddressKey(instance), instance])));
  initialSettings.set(settings);
}

/** The headline of a rollout that has ended without a failure. It is a success only if no instance was skipped. */
export function describeCompletion({ progress }: Rollout) {
  const skippedCount = [...progress.values()].filter(({ state }) => state === 'skipped').length;
  return skippedCount > 0
    ? ({
        variant: 'warn',
        title: `The rollout has ended, and skipped ${formatCount(skippedCount, 'instance')}`,
      } as const)
    : ({ variant: 'good', title: 'The rollout is done' } as const);
}

/** Counts the instances that have reached their target version, out of those that are not skipped. */
export function countProgress({ items, progress }: Rollout) {
  const includedItems = items.filter(({ action }) => action !== 'skip');
  const done = includedItems.filter((item) => progress.get(getAddressKey(item))?.state === 'done').length;
  return { done, total: includedItems.length, text: `${done} of ${includedItems.length} done` };
}
