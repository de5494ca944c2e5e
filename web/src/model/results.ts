import { partByKind, partNames } from '../api/parts';
import type { PartResult } from '../api/types';

const outcomes = { create: 'created', replace: 'saved', delete: 'removed' };

/** Formats the outcome of a write. A part with pending finalizers is "being deleted". */
export function formatOutcome({ action, state }: PartResult): string {
  return state === 'deleting' ? 'being deleted' : outcomes[action];
}

export function describeResults(results: PartResult[]): string {
  return results.map((result) => `${partNames[partByKind[result.kind]].title} ${formatOutcome(result)}.`).join(' ');
}
