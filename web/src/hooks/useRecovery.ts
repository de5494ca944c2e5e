import { useEffect } from 'react';
import { getCluster } from '../api/operations';
import { hasCause } from '../api/problem';
import { onUpdate, restartStreamIfStale } from '../live/workerClient';
import { coalesceCalls } from './coalesce';
import { queryClient } from './queryClient';
import { failedRequest, useOutage } from './useOutage';
import { onUserActivity } from './userActivity';

const probeIntervalMs = 2000;
const maxLoginRetryDelayMs = 120_000;

/** Checks whether the cluster responds again. onProblem records a failure. */
const probeCluster = () =>
  getCluster().then(
    () => {
      failedRequest.set(undefined);
      restartStreamIfStale();
    },
    () => undefined,
  );

/** During an outage, probes the cluster until it responds, and then reloads every query. */
export function useRecovery(): void {
  const outage = useOutage();
  const isOffline = outage !== undefined;
  // An unauthorized request is audit-logged and may run a login plugin, so probes back off. The stream still retries.
  const shouldBackOff = hasCause(outage, 'unauthorized', 'login-pending');
  useEffect(() => {
    if (!isOffline) return;
    let timer: ReturnType<typeof setTimeout>;
    let isActive = true;
    const scheduleProbe = (delayMs: number) => {
      const nextDelayMs = shouldBackOff ? Math.min(4 * delayMs, maxLoginRetryDelayMs) : delayMs;
      if (isActive) timer = setTimeout(() => void probeCluster().then(() => scheduleProbe(nextDelayMs)), delayMs);
    };
    scheduleProbe(probeIntervalMs);
    return () => {
      isActive = false;
      clearTimeout(timer);
    };
  }, [isOffline, shouldBackOff]);

  useEffect(() => {
    if (!isOffline) return;
    const probeNow = coalesceCalls(probeCluster, probeIntervalMs);
    const unsubscribeActivity = onUserActivity(probeNow);
    const unsubscribeUpdates = onUpdate((update) => {
      if (update.type === 'snapshot' && update.part === 'gitlab') probeNow();
    });
    return () => {
      unsubscribeActivity();
      unsubscribeUpdates();
      // Bridge may have restarted as another user, who must not see the previous user's cached data.
      queryClient.removeQueries({ type: 'inactive' });
      void queryClient.invalidateQueries();
    };
  }, [isOffline]);
}
