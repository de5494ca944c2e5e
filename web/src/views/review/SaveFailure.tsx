import { findFinalizingPart } from '../../api/finalizers';
import { partByKind, partNames } from '../../api/parts';
import { toProblem } from '../../api/problem';
import type { Part, PartResult } from '../../api/types';
import { describeResults } from '../../model/results';
import { formatSentence } from '../../model/text';
import { Notice } from '../../ui/Notice';

interface Props {
  error: Error;
  /** True if a remote change was written between the review and the save. */
  outdated: boolean;
  /** True if the save got no response and its result is not yet known. */
  unconfirmed: boolean;
  written: PartResult[];
}

export function findFailedPart(error: unknown): Part | undefined {
  const kind = toProblem(error).parts.find(({ state }) => state === 'failed')?.kind;
  return kind && partByKind[kind];
}

export function SaveFailure({ error, outdated, unconfirmed, written }: Props) {
  if (unconfirmed) {
    return (
      <Notice scrollOnMount variant="busy" title="The save got no response">
        It may have been written. Bridge finds out as soon as the cluster can be reached, and your draft is kept.
      </Notice>
    );
  }
  const writtenSummary = describeResults(written);
  if (outdated) {
    return (
      <Notice scrollOnMount variant="warn" title="Another change was saved first">
        {writtenSummary} The review now includes it, unless it changed only masked values. Look it over, then save
        again.
      </Notice>
    );
  }
  if (toProblem(error).details.mayHaveWritten) {
    // A later edit may have overwritten what the save wrote, so this states only what the cluster holds now.
    return (
      <Notice scrollOnMount variant="warn" title="The save got no response">
        {writtenSummary} What is still to change below is not in the cluster now. Your draft is kept, and saving again
        continues from here.
      </Notice>
    );
  }
  const part = findFailedPart(error);
  const locationSuffix = part ? ` at ${part === 'gitlab' ? 'the instance' : partNames[part].title}` : '';
  const cancelled = findFinalizingPart(error) && 'You stopped waiting for the finalizers.';
  return (
    <Notice scrollOnMount variant={cancelled ? 'warn' : 'bad'} title={`Saving stopped${locationSuffix}`}>
      <p>{cancelled ?? formatSentence(error.message)}</p>
      <p>{writtenSummary} Your draft is kept, and saving again continues from here.</p>
    </Notice>
  );
}
