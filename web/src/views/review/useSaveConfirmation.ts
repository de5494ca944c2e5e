import { useIsMutating } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import type { Draft } from '../../draft/draft';
import { confirmInFlightSave } from '../../draft/save';
import { useOutage } from '../../hooks/useOutage';
import { useStore, type Store } from '../../store';

export const saveKey = ['save'];
const retryIntervalMs = 2000;

/** Resolves a save without a response once the cluster is reachable. Returns true until it is resolved. */
export function useSaveConfirmation(store: Store<Draft>, enabled: boolean, onConfirmed?: () => void): boolean {
  const saving = useIsMutating({ mutationKey: saveKey }) > 0;
  const unconfirmed = useStore(store).inFlight !== undefined && !saving;
  const ready = useOutage() === undefined && unconfirmed && enabled;
  const notifyConfirmed = useEffectEvent(() => onConfirmed?.());
  useEffect(() => {
    if (!ready) return;
    const requestConfirmation = () => void confirmInFlightSave(store).then(notifyConfirmed, () => undefined);
    const timer = setInterval(requestConfirmation, retryIntervalMs);
    requestConfirmation();
    return () => clearInterval(timer);
  }, [ready, store]);
  return unconfirmed;
}
