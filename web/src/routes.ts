import type { Address } from './api/types';
import { createStore } from './store';

const appendQuery = (path: string, query: Record<string, string | undefined>) => {
  const entries = Object.entries(query).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return entries.length > 0 ? `${path}?${new URLSearchParams(entries).toString()}` : path;
};

const getInstancePath = ({ namespace, name }: Address) =>
  `/instances/${encodeURIComponent(namespace)}/${encodeURIComponent(name)}`;

/** The URL of the instance list, with its last search, filter and sort order in this tab. */
export const lastListUrl = createStore('/');

/** The URL paths of the web UI. */
export const routes = {
  list: (namespace?: string) => appendQuery('/', { namespace }),
  create: (namespace?: string) => appendQuery('/new', { namespace }),
  rollout: '/rollout',
  instance: getInstancePath,
  edit: (address: Address, section?: string) => appendQuery(`${getInstancePath(address)}/edit`, { section }),
  duplicate: (address: Address) => `${getInstancePath(address)}/duplicate`,
  undo: (address: Address, change: number) => `${getInstancePath(address)}/undo?change=${change}`,
  upgrade: (address: Address, to?: string) => appendQuery(`${getInstancePath(address)}/upgrade`, { to }),
};
