import { partByKind, partNames } from '../../api/parts';
import type { PartResult } from '../../api/types';
import type { FinalizerWait } from '../../hooks/useFinalizerWait';
import { describeResults } from '../../model/results';
import { Notice } from '../../ui/Notice';

export function FinalizerNotice({ finalizing: { part, done, untouched } }: { finalizing: FinalizerWait }) {
  const formatName = ({ kind, name }: PartResult) => `${partNames[partByKind[kind]].title} ${name}`;
  return (
    <Notice scrollOnMount variant="busy" title={`Waiting for the finalizers of ${formatName(part)}`}>
      {describeResults(done)} Not deleted yet: {untouched.map(formatName).join(', ')}. The deletion continues when the
      finalizers have run, unless you stop waiting.
    </Notice>
  );
}
