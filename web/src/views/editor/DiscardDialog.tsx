import { formatDraftName, type Draft } from '../../draft/draft';
import { formatDiscardEffect } from '../../draft/status';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';

export function DiscardDialog({
  draft,
  onDiscard,
  onClose,
}: {
  draft: Draft;
  onDiscard: () => void;
  onClose: () => void;
}) {
  const actions = (
    <>
      <Button onClick={onClose}>Keep editing</Button>
      <Button variant="danger" onClick={onDiscard}>
        Discard draft
      </Button>
    </>
  );
  return (
    <Dialog title="Discard this draft?" onClose={onClose} actions={actions}>
      <p>
        Your draft of {formatDraftName(draft)} is lost. {formatDiscardEffect(draft)}
      </p>
    </Dialog>
  );
}
