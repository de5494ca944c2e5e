import type { Address, Stored } from '../../api/types';
import { formatDraftName, isDirty, type Draft } from '../../draft/draft';
import { listIncomingChanges } from '../../draft/rebase';
import { formatSaveState } from '../../draft/status';
import { usePathLabel } from '../../form/usePathLabel';
import { useInstanceAccess } from '../../hooks/usePermissions';
import { getDenialReason } from '../../model/permissions';
import { describeResults } from '../../model/results';
import { formatTruncatedList } from '../../model/text';
import { Button } from '../../ui/Button';
import { Notice } from '../../ui/Notice';
import { ManagedNotice } from '../notices/ManagedNotice';

interface Props {
  draft: Draft;
  /** The current state in the cluster. */
  stored?: Stored;
  restored: boolean;
  copySource?: Address;
  /** The draft that the editor would start from now. */
  initialDraft: Draft;
  onRestart: () => void;
}

export function EditorNotices({ draft, stored, restored, copySource, initialDraft, onRestart }: Props) {
  const formatPathLabel = usePathLabel();
  const instance = draft.base.gitlab;
  const denialReason = getDenialReason(
    useInstanceAccess(draft.namespace, draft.base.gitlab?.name),
    'gitlab',
    instance ? 'replace' : 'create',
  );
  const changedLabels =
    instance && stored && !draft.inFlight
      ? listIncomingChanges(draft, stored).map(({ path }) => formatPathLabel(path))
      : [];
  return (
    <>
      {restored && isDirty(draft) && (
        <Notice>This is the draft that you left here. It is {formatSaveState(draft)}.</Notice>
      )}
      {copySource && !instance && (
        <Notice title={`A copy of ${formatDraftName(copySource)}`}>
          A copy starts with the same domain and databases, so give it its own. {draft.copied?.notes.join(' ')}
        </Notice>
      )}
      {copySource && !instance && initialDraft.copied && initialDraft.copied.source !== draft.copied?.source && (
        <Notice
          variant="warn"
          title={`This draft was copied from an earlier state of ${copySource.name}`}
          action={
            <Button small onClick={onRestart}>
              Copy it again
            </Button>
          }
        >
          It lacks the changes made to {copySource.name} since then. Copying again discards what you have entered.
        </Notice>
      )}
      {draft.inFlight && (
        <Notice variant="busy">The last save has had no response yet. Bridge is checking what it wrote.</Notice>
      )}
      {draft.saved && (
        <Notice>
          {describeResults(draft.saved)} {isDirty(draft) && 'Saving again continues from there.'}
        </Notice>
      )}
      {instance && stored && !stored.bodies.gitlab ? (
        <Notice variant="warn" title="This instance has been deleted">
          Your draft is kept. Saving it creates the instance again.
        </Notice>
      ) : (
        changedLabels.length > 0 && (
          <Notice variant="warn" title="This instance has changed since you started editing">
            Changed: {formatTruncatedList(changedLabels)}. Your draft is kept, and the review merges both.
          </Notice>
        )
      )}
      {instance && <ManagedNotice body={instance} />}
      {denialReason && (
        <Notice title={denialReason}>You can still prepare a draft, and take its manifest from the review.</Notice>
      )}
    </>
  );
}
