import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { planRollout } from '../../api/operations';
import { coalesceCalls } from '../../hooks/coalesce';
import { queryClient } from '../../hooks/queryClient';
import { onUpdate } from '../../live/workerClient';
import { getAddressKey, selection, type SelectedInstance } from '../../rollout/selection';

/** Each plan request lists the instances, so refetches are limited to one in this interval. */
const refreshIntervalMs = 2000;

/** The plan for the selected instances, read again whenever one of them or of their add-ons changes. */
export function usePlan(request: { instances: SelectedInstance[]; to: string; pin: boolean }, enabled: boolean) {
  useEffect(() => {
    const refreshPlan = coalesceCalls(() => queryClient.invalidateQueries({ queryKey: ['plan'] }), refreshIntervalMs);
    return onUpdate((update) => {
      const isSelected =
        'item' in update && selection.get().has(getAddressKey({ ...update.item, name: update.item.instance }));
      if (isSelected || update.type === 'snapshot') refreshPlan();
    });
  }, []);
  return useQuery({ queryKey: ['plan', request], queryFn: () => planRollout(request), enabled, gcTime: 0 });
}
