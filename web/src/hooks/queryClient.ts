import { QueryClient, type QueryKey, type UseQueryOptions } from '@tanstack/react-query';

// Bridge is on loopback, so it can be reached while the browser reports being offline. Outages are retried in one
// place, by useRecovery.
export const queryClient = new QueryClient({
  defaultOptions: { queries: { networkMode: 'always', retry: false }, mutations: { networkMode: 'always' } },
});

/** The time for which a prefetched response is fresh. */
export const prefetchStaleTimeMs = 1000;

/** Prefetches `query` for a screen that is about to open. That screen reports any error. */
export function prefetchQuery<T, Key extends QueryKey>(query: UseQueryOptions<T, Error, T, Key>): void {
  queryClient.query(query).catch(() => undefined);
}
