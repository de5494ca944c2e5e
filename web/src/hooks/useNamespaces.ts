import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { getPinnedCluster } from '../api/client';
import { createStore, useStore } from '../store';
import { queries } from './queries';
import { queryClient } from './queryClient';

const getStorageKey = () => `bridge.namespaces.${getPinnedCluster()}`;
const loadNamespaces = () => localStorage.getItem(getStorageKey())?.split(' ').filter(Boolean) ?? [];

/** Incremented when the stored names change, in this tab or another. */
const namespacesRevision = createStore(0);
addEventListener('storage', () => namespacesRevision.update((revision) => revision + 1));

function storeNamespaces(names: string[]) {
  localStorage.setItem(getStorageKey(), [...new Set(names)].sort().join(' '));
  namespacesRevision.update((revision) => revision + 1);
}

/** Stores `name` in localStorage if the user cannot list namespaces. */
export function addStoredNamespace(name: string): void {
  void queryClient.query({ ...queries.namespaces, staleTime: 'static' }).then(
    ({ canList }) => {
      if (!canList) storeNamespaces([...loadNamespaces(), name]);
    },
    () => undefined, // The outage is reported in the header, and the next visit stores the name.
  );
}

export function deleteStoredNamespace(name: string): void {
  storeNamespaces(loadNamespaces().filter((other) => other !== name));
}

/** Returns the cluster's namespaces or, without list permission, the kubeconfig's namespace and the stored ones. */
export function useNamespaces() {
  const { data, isPending } = useQuery(queries.namespaces);
  const defaultNamespace = useQuery(queries.connection).data?.namespace ?? 'default';
  useStore(namespacesRevision);
  const storedNames = loadNamespaces().join(' ');
  const names = useMemo(
    () =>
      data?.canList
        ? data.items.map(({ name }) => name)
        : [...new Set([defaultNamespace, ...storedNames.split(' ')])].filter(Boolean).sort(),
    [data, defaultNamespace, storedNames],
  );
  return { names, defaultNamespace, canList: data?.canList, isPending };
}
