import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { parts } from '../api/parts';
import { isOutage } from '../api/problem';
import type { Address, Stored } from '../api/types';
import type { Update } from '../live/state';
import { liveState, onUpdate } from '../live/workerClient';
import { coalesceCalls } from './coalesce';
import { getInstanceKey, queries } from './queries';
import { queryClient } from './queryClient';
import { addStoredNamespace } from './useNamespaces';

const refreshDelayMs = 250;
const pollIntervalMs = 3000;

function affectsInstance(update: Update, { namespace, name }: Address): boolean {
  return 'item' in update
    ? update.item.namespace === namespace && update.item.instance === name
    : update.type === 'snapshot';
}

/** Whether the stream covers every stored part. It does not if the user lacks list or watch permission. */
function isWatched({ bodies }: Stored, { namespace }: Address): boolean {
  return parts.every((part) => {
    const { items, partial, problem } = liveState.get().kinds[part] ?? {};
    const name = bodies[part]?.name;
    if (name === undefined) return true;
    return problem?.status !== 403 && (!partial || Boolean(items?.has(`${namespace}/${name}`)));
  });
}

/** Refetches an instance that the stream does not cover and, if it changed, its checks, events and workloads. */
async function pollInstance(address: Address): Promise<void> {
  const { queryKey } = queries.stored(address);
  const { data, error } = queryClient.getQueryState(queryKey) ?? {};
  if (!data) return;
  if (isOutage(error)) return;
  if (document.hidden) return;
  if (isWatched(data, address)) return;
  await queryClient.invalidateQueries({ queryKey }, { cancelRefetch: false });
  if (queryClient.getQueryData(queryKey) !== data)
    await queryClient.invalidateQueries({ queryKey: getInstanceKey(address) });
}

/** Queries an instance and its add-ons. Stream updates only trigger a refetch, because their items lack notices. */
export function useStored({ namespace, name }: Address, enabled = true) {
  useEffect(() => {
    if (!enabled) return;
    const address = { namespace, name };
    const refreshInstance = coalesceCalls(
      () => queryClient.invalidateQueries({ queryKey: getInstanceKey(address) }),
      refreshDelayMs,
    );
    const unsubscribe = onUpdate((update) => {
      if (affectsInstance(update, address)) refreshInstance();
    });
    const timer = setInterval(() => void pollInstance(address), pollIntervalMs);
    return () => {
      unsubscribe();
      clearInterval(timer);
    };
  }, [namespace, name, enabled]);

  const query = useQuery({ ...queries.stored({ namespace, name }), enabled });
  const found = query.data?.bodies.gitlab !== undefined;
  useEffect(() => {
    if (found) addStoredNamespace(namespace);
  }, [found, namespace]);
  return query;
}
