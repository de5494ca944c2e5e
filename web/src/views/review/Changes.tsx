import type { Part } from '../../api/types';
import { usePathLabel } from '../../form/usePathLabel';
import type { Change } from '../../json/diff';
import { formatDottedPath } from '../../json/pointer';
import { formatDisplayValue } from '../../json/text';
import { formatCount } from '../../model/text';
import { Disclosure } from '../../ui/Disclosure';

const initialVisibleCount = 20;

interface Props {
  changes: Change[];
  /** The part that contains all of `changes`, whose title is omitted from their labels. */
  parentPart?: Part;
}

export function Changes({ changes, parentPart }: Props) {
  const formatPathLabel = usePathLabel(parentPart);
  const renderTable = (changes: Change[]) => (
    <dl className="changes">
      {changes.map(({ path, before, after }) => (
        <div key={JSON.stringify(path)}>
          <dt title={formatDottedPath(path.slice(1))}>{formatPathLabel(path)}</dt>
          <dd>
            {before !== undefined && <del>{formatDisplayValue(before)}</del>}
            {after !== undefined && <ins>{formatDisplayValue(after)}</ins>}
          </dd>
        </div>
      ))}
    </dl>
  );
  const remainingChanges = changes.slice(initialVisibleCount);
  return (
    <>
      {renderTable(changes.slice(0, initialVisibleCount))}
      {remainingChanges.length > 0 && (
        <Disclosure summary={formatCount(remainingChanges.length, 'more change')}>
          {renderTable(remainingChanges)}
        </Disclosure>
      )}
    </>
  );
}
