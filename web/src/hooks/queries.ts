import { queryOptions } from '@tanstack/react-query';
import { fetchDocument } from '../api/client';
import * as api from '../api/operations';
import { isOutage } from '../api/problem';
import { buildEditableSchemas, type Schema } from '../api/schema';
import type { Address } from '../api/types';
import { parseJson } from '../json/text';
import { getAtPath } from '../json/value';
import { readCurrentInstance } from '../live/read';
import { prefetchStaleTimeMs } from './queryClient';

/** Returns the prefix of all query keys of one instance. */
export const getInstanceKey = ({ namespace, name }: Address) => ['instance', namespace, name];

/** Returns `intervalMs`, or false during an outage. useRecovery restarts the polling afterwards. */
const getPollInterval = (intervalMs: number, error: Error | null) => !isOutage(error) && intervalMs;

async function readSchemas() {
  const components = getAtPath(parseJson(await fetchDocument()), ['components', 'schemas']);
  return buildEditableSchemas(components as Record<string, Schema>);
}

export const queries = {
  connection: queryOptions({ queryKey: ['connection'], queryFn: api.getConnection, staleTime: Infinity }),
  cluster: queryOptions({ queryKey: ['crds', 'cluster'], queryFn: api.getCluster, staleTime: 10_000 }),
  schemas: queryOptions({ queryKey: ['crds', 'schemas'], queryFn: readSchemas, staleTime: 60_000 }),
  namespaces: queryOptions({ queryKey: ['namespaces'], queryFn: api.listNamespaces, staleTime: 10_000 }),
  permissions: (namespace: string, name?: string) =>
    queryOptions({
      queryKey: ['permissions', namespace, name],
      queryFn: () => api.getPermissions(namespace, name),
      staleTime: 10_000,
    }),
  secrets: (namespace: string) =>
    queryOptions({ queryKey: ['secrets', namespace], queryFn: () => api.listSecrets(namespace), staleTime: 5000 }),
  secret: (secret: Address) =>
    queryOptions({
      queryKey: ['secrets', secret.namespace, secret.name],
      queryFn: () => api.getSecret(secret),
      staleTime: 5000,
    }),
  stored: (instance: Address) =>
    queryOptions({ queryKey: [...getInstanceKey(instance), 'stored'], queryFn: () => readCurrentInstance(instance) }),
  checks: (instance: Address) =>
    queryOptions({
      queryKey: [...getInstanceKey(instance), 'checks'],
      queryFn: () => api.listChecks(instance),
      staleTime: prefetchStaleTimeMs,
      // Each request lists the other instances, so the interval is 60s, or 30s while a referenced object is missing.
      refetchInterval: ({ state: { data, error } }) =>
        getPollInterval(
          data?.items.some(({ state }) => state === 'missing' || state === 'empty') ? 30_000 : 60_000,
          error,
        ),
    }),
  events: (instance: Address) =>
    queryOptions({
      queryKey: [...getInstanceKey(instance), 'events'],
      queryFn: () => api.listEvents(instance),
      refetchInterval: ({ state }) => getPollInterval(20_000, state.error),
    }),
  // Pods can change without a status update, so workloads are polled, but only while unhealthy.
  workloads: (instance: Address, unhealthy = false) =>
    queryOptions({
      queryKey: [...getInstanceKey(instance), 'workloads'],
      queryFn: () => api.listWorkloads(instance),
      staleTime: prefetchStaleTimeMs,
      refetchInterval: ({ state: { data, error } }) =>
        (unhealthy || Boolean(data?.items.some(({ state }) => state === 'failing'))) && getPollInterval(5000, error),
    }),
};
