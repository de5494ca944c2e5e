// Starts a rollout and records its events. The server schedules the upgrades.
import { readEvents } from '../api/events';
import { startRollout } from '../api/operations';
import { toProblem, type ProblemDetails } from '../api/problem';
import type { PlanItem, Progress } from '../api/types';
import { ownUpgrades } from '../live/history';
import { getAddressKey } from './selection';
import { currentRollout, type Rollout, type Settings } from './state';

const confirmUnload = (event: Event) => event.preventDefault();

export async function runRollout(items: PlanItem[], settings: Settings): Promise<void> {
  const abortController = new AbortController();
  const progress = new Map<string, Progress>();
  const state: Rollout = { settings, items, progress, stop: () => abortController.abort() };
  const publishState = () => currentRollout.set({ ...state });

  function recordEvent({ event, data }: { event?: string; data: string }) {
    if (event === 'progress') {
      const item = JSON.parse(data) as Progress;
      progress.set(getAddressKey(item), item);
    } else if (event === 'problem') {
      state.problem = (JSON.parse(data) as { problem?: ProblemDetails }).problem;
    } else if (event === 'end') {
      const { ok, message } = JSON.parse(data) as { ok: boolean; message: string };
      state.end = { outcome: ok ? 'done' : 'failed', message };
    }
  }

  const upgrades = items.filter(({ action }) => action === 'upgrade');
  for (const { uid, digest, to } of upgrades) ownUpgrades.set(uid, { digest, to });
  publishState();
  addEventListener('beforeunload', confirmUnload);
  // A page in the back/forward cache would otherwise keep the request open.
  addEventListener('pagehide', state.stop);
  try {
    const { batch, pin } = settings;
    // Display-only fields are omitted, so that 1,000 items fit within the request size limit.
    const requestItems = items.map((item) => ({ ...item, backup: undefined, reason: undefined }));
    // The user has confirmed a plan that lists the skipped instances.
    const body = { items: requestItems, batch, pin, allowSkipped: true };
    await readEvents(await startRollout(body, abortController.signal), recordEvent, publishState);
  } catch (error) {
    const { status, message } = toProblem(error);
    if (status > 0) state.end = { outcome: 'rejected', message };
  }
  removeEventListener('beforeunload', confirmUnload);
  removeEventListener('pagehide', state.stop);
  for (const item of upgrades) {
    const started = ['upgrading', 'done', 'failed'].includes(progress.get(getAddressKey(item))?.state ?? '');
    if (!started) ownUpgrades.delete(item.uid);
  }
  state.end ??= { outcome: abortController.signal.aborted ? 'stopped' : 'lost' };
  publishState();
}
