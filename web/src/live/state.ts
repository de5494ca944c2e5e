// The cluster state in the worker and in each tab. Each applies the same updates to its own copy.
import { parts } from '../api/parts';
import type { ProblemDetails } from '../api/problem';
import type { ByPart, Part } from '../api/types';
import type { Edit } from './edits';
import type { Summary } from './summary';

export type Update =
  | { type: 'snapshot'; part: Part; items: Summary[]; partial: boolean }
  | { type: 'changed' | 'deleted'; part: Part; item: Summary }
  /** `unlistable` means that the kind cannot be listed at all, so earlier items are discarded. */
  | { type: 'problem'; part: Part; problem: ProblemDetails; unlistable?: boolean }
  | { type: 'lost'; problem: ProblemDetails }
  | { type: 'edited'; edit: Edit }
  | { type: 'definitions' };

/** A message from a tab to the worker. */
export type WorkerRequest =
  { type: 'join'; cluster: string; namespaces: string[] } | { type: 'leave' } | { type: 'restart' };

export interface KindState {
  /** Keyed by namespace/name. Undefined until the first snapshot. */
  items?: Map<string, Summary>;
  partial?: boolean;
  /** The error that may have made `items` stale. */
  problem?: ProblemDetails;
}

export interface LiveState {
  kinds: ByPart<KindState>;
  /** The error that closed the stream. */
  lost?: ProblemDetails;
}

const getItemKey = ({ namespace, name }: Summary) => `${namespace}/${name}`;

/** Mutates `state`, because copying 10,000 items for each event would be too slow. */
export function applyUpdate(state: LiveState, update: Update): void {
  switch (update.type) {
    case 'snapshot':
      state.lost = undefined;
      state.kinds[update.part] = {
        items: new Map(update.items.map((item) => [getItemKey(item), item])),
        partial: update.partial,
      };
      break;
    case 'changed':
      state.kinds[update.part]?.items?.set(getItemKey(update.item), update.item);
      break;
    case 'deleted':
      state.kinds[update.part]?.items?.delete(getItemKey(update.item));
      break;
    case 'problem': {
      const previousState = update.unlistable ? {} : state.kinds[update.part];
      state.lost = undefined;
      state.kinds[update.part] = { ...previousState, problem: update.problem };
      break;
    }
    case 'lost':
      state.lost = update.problem;
      break;
  }
}

/** Builds the updates that reproduce this state in a new tab. */
export function buildReplayUpdates({ kinds, lost }: LiveState): Update[] {
  const updates: Update[] = [];
  for (const part of parts) {
    const { items, partial = false, problem } = kinds[part] ?? {};
    if (items) updates.push({ type: 'snapshot', part, items: [...items.values()], partial });
    if (problem) updates.push({ type: 'problem', part, problem });
  }
  return lost ? [...updates, { type: 'lost', problem: lost }] : updates;
}
