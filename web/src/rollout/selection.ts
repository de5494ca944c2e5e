import type { Address } from '../api/types';
import { createStore } from '../store';

export const getAddressKey = ({ namespace, name }: Address) => `${namespace}/${name}`;

export interface SelectedInstance extends Address {
  /** The version that an earlier plan chose for it, which replaces `Settings.to`. */
  to?: string;
}

/** The instances that are selected in the list, keyed by namespace/name. */
export const selection = createStore<ReadonlyMap<string, SelectedInstance>>(new Map());
