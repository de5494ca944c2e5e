// Detects an outage of the connection to the cluster.
import { onProblem } from '../api/client';
import { isOutage, Problem } from '../api/problem';
import { liveState } from '../live/workerClient';
import { createStore, useStore } from '../store';

export const failedRequest = createStore<Problem | undefined>(undefined);
onProblem((problem) => {
  if (isOutage(problem)) failedRequest.set(problem);
});

/** Returns the problem that prevents this tab from reaching the cluster, or undefined. */
export function useOutage(): Problem | undefined {
  const { lost, kinds } = useStore(liveState);
  const streamProblems = [lost, kinds.gitlab?.problem].map((details) => details && new Problem(details));
  return [useStore(failedRequest), ...streamProblems].find(isOutage);
}
