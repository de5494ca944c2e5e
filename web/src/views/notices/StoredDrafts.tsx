import { formatDraftName } from '../../draft/draft';
import { formatSaveState } from '../../draft/status';
import { draftRevision, isMemoryOnly, listDraftRoutes, loadDraft } from '../../draft/storage';
import { useStore } from '../../store';
import { Button } from '../../ui/Button';
import { Notice } from '../../ui/Notice';

// Closing the tab clears sessionStorage, so ask for confirmation if it has drafts.
addEventListener('beforeunload', (event) => {
  if (listDraftRoutes().length > 0) event.preventDefault();
});

/** Links to the drafts stored in this tab, or only to the one at `onlyRoute`. */
export function StoredDrafts({ onlyRoute }: { onlyRoute?: string }) {
  useStore(draftRevision);
  const drafts = listDraftRoutes()
    .filter((route) => !onlyRoute || route === onlyRoute)
    .map((route) => ({ route, draft: loadDraft(route) }));
  return drafts.map(({ route, draft }) => (
    <Notice
      key={route}
      variant={isMemoryOnly(route) ? 'warn' : 'info'}
      action={
        <Button small to={route}>
          Continue editing
        </Button>
      }
    >
      {draft && `Your draft of ${formatDraftName(draft)} is ${formatSaveState(draft)}.`}
      {isMemoryOnly(route) && ' The browser’s storage is full, so a reload would lose your latest edits.'}
    </Notice>
  ));
}
