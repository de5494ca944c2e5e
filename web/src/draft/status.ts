import { describeResults } from '../model/results';
import type { Draft } from './draft';

/** Formats the save state of a dirty draft, as a phrase that follows "is". */
export function formatSaveState({ inFlight, saved }: Draft): string {
  if (inFlight) return 'not confirmed as saved';
  return saved ? 'only partly saved' : 'not saved yet';
}

/** Describes what remains in the cluster if the draft is discarded. */
export function formatDiscardEffect({ inFlight, saved }: Draft): string {
  if (!inFlight && !saved) return 'Nothing changes in the cluster.';
  const unconfirmed = inFlight && 'The last save got no response, and may have been written.';
  const sentences = [saved && describeResults(saved), unconfirmed, 'Discarding does not undo what was saved.'];
  return sentences.filter(Boolean).join(' ');
}
