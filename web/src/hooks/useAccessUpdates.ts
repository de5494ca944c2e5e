import { useEffect } from 'react';
import { coalesceCalls } from './coalesce';
import { queryClient } from './queryClient';
import { failedRequest } from './useOutage';
import { onUserActivity } from './userActivity';

/** The minimum delay between permission refetches, each of which sends one access review per verb. */
const permissionsRefreshDelayMs = 10_000;

const namespacesRefreshDelayMs = 2000;

const createInvalidator = (key: string) => async () => {
  if (!failedRequest.get()) await queryClient.invalidateQueries({ queryKey: [key] }, { cancelRefetch: false });
};

/** Refetches permissions and namespaces, which the stream omits, on user activity. An idle tab sends no requests. */
export function useAccessUpdates(): void {
  useEffect(() => onUserActivity(coalesceCalls(createInvalidator('permissions'), permissionsRefreshDelayMs)), []);
  useEffect(() => onUserActivity(coalesceCalls(createInvalidator('namespaces'), namespacesRefreshDelayMs)), []);
}
