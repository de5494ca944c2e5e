import { useEffect, useEffectEvent } from 'react';
import { coalesceCalls } from '../../hooks/coalesce';
import { onUserActivity } from '../../hooks/userActivity';

const recheckIntervalMs = 2000;

/**
 * While `enabled`, calls `refetch` when the user acts and when `permissions` changes. No stream reports a new Role or
 * admission policy, and polling would fill the audit log with denials.
 */
export function useRecheck(enabled: boolean, permissions: unknown, refetch: () => Promise<unknown>): void {
  const recheck = useEffectEvent(async () => enabled && (await refetch()));
  useEffect(() => onUserActivity(coalesceCalls(() => recheck(), recheckIntervalMs)), []);
  useEffect(() => void recheck(), [permissions]);
}
