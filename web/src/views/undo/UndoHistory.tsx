import { Undo2 } from 'lucide-react';
import { getContent } from '../../api/content';
import { partNames } from '../../api/parts';
import type { Stored } from '../../api/types';
import { planWrites } from '../../draft/plan';
import { rebaseDraft } from '../../draft/rebase';
import { buildUndo, getUndoDisabledReason, type Undo } from '../../draft/undo';
import { usePathLabel } from '../../form/usePathLabel';
import { diffValues } from '../../json/diff';
import type { ObservedChange } from '../../live/history';
import { formatCount, formatTruncatedList } from '../../model/text';
import { routes } from '../../routes';
import { Button } from '../../ui/Button';
import { Card } from '../../ui/Card';
import { Disclosure } from '../../ui/Disclosure';
import { RelativeTime } from '../../ui/RelativeTime';

interface UndoEntry {
  change: ObservedChange;
  /** The reason why the change cannot be undone. */
  disabledReason?: string;
}

function getNoOpReason({ draft, limitations }: Undo, stored: Stored): string | undefined {
  if (planWrites(rebaseDraft(draft, stored).draft).length > 0) return undefined;
  if (limitations.some(({ kind }) => kind === 'version'))
    return 'Undo leaves the version as it is, since going back could lower it.';
  if (limitations.some(({ kind }) => kind === 'masked-lost')) return 'Bridge cannot restore a masked password.';
  return 'It has already been undone.';
}

/** Lists the observed changes of an instance, newest first, each with an Undo button (W34). */
export default function UndoHistory({ changes, stored }: { changes: ObservedChange[]; stored: Stored }) {
  const [newest, ...older] = changes.flatMap((change): UndoEntry[] => {
    const undo = buildUndo(change, stored);
    const deletingReason = getUndoDisabledReason(change, stored);
    return undo ? [{ change, disabledReason: deletingReason ?? getNoOpReason(undo, stored) }] : [];
  });
  if (!newest) return null;
  return (
    <Card title="Undo a change">
      <UndoEntryList entries={[newest]} />
      {older.length > 0 && (
        <Disclosure summary={formatCount(older.length, 'earlier change')}>
          <UndoEntryList entries={older} />
        </Disclosure>
      )}
    </Card>
  );
}

function UndoEntryList({ entries }: { entries: UndoEntry[] }) {
  const formatPathLabel = usePathLabel();
  function describeChange({ edits }: ObservedChange): string {
    const labels = edits.flatMap(({ part, before, after }) =>
      before && after
        ? diffValues(getContent(before, part), getContent(after, part), [part]).map(({ path }) => formatPathLabel(path))
        : [],
    );
    const partChanges = edits.flatMap(({ part, before, after }) =>
      before && after ? [] : [`${after ? 'added' : 'removed'} ${partNames[part].title}`],
    );
    return [...partChanges, ...(labels.length > 0 ? [`changed ${formatTruncatedList(labels)}`] : [])].join(' and ');
  }
  return (
    <ul className="lines">
      {entries.map(({ change, disabledReason }) => (
        <li key={change.id}>
          <div>
            {change.own ? 'You' : 'Someone'} {describeChange(change)}.
            <small>
              <RelativeTime time={new Date(change.time).toISOString()} />
              {disabledReason && ` · ${disabledReason}`}
            </small>
          </div>
          {!disabledReason && (
            <Button small icon={Undo2} to={routes.undo(change, change.id)}>
              Undo…
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}
