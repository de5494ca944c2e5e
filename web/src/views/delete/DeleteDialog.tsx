import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { addons, isAddon, partNames, parts } from '../../api/parts';
import { hasCause, toProblem } from '../../api/problem';
import { deleteInstance } from '../../api/resources';
import type { Address, Part, Stored } from '../../api/types';
import { deleteDraft } from '../../draft/storage';
import { useFinalizerWait } from '../../hooks/useFinalizerWait';
import { useInstanceAccess } from '../../hooks/usePermissions';
import { restartStreamIfStale } from '../../live/workerClient';
import { getDenialReason } from '../../model/permissions';
import { formatSentence } from '../../model/text';
import { lastListUrl, routes } from '../../routes';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Input } from '../../ui/Input';
import { LabelledField } from '../../ui/LabelledField';
import { Notice } from '../../ui/Notice';
import { showToast } from '../../ui/Toast';
import { FinalizerNotice } from '../notices/FinalizerNotice';
import { ManagedNotice } from '../notices/ManagedNotice';
import { DeletionEffects } from './DeletionEffects';

interface Props {
  address: Address;
  stored: Stored;
  onClose: () => void;
}

export function DeleteDialog({ address, onClose, ...props }: Props) {
  // A snapshot from when the dialog opened, so that an object recreated under the same name is not deleted.
  const [stored] = useState(props.stored);
  const { bodies, unavailable } = stored;
  const [, navigate] = useLocation();
  const access = useInstanceAccess(address.namespace, address.name);
  const [confirmationText, setConfirmationText] = useState('');
  const [includeAddons, setIncludeAddons] = useState(true);
  const finalizerWait = useFinalizerWait(address);

  // The server removes add-ons only for a caller who may list every kind of them.
  const unlistableAddon = addons.find(
    (addon) => unavailable[addon] && access?.permissions[partNames[addon].permissions].list === false,
  );
  const existingParts = parts.filter((part) => bodies[part]);
  const withAddons = existingParts.some(isAddon) && (!bodies.gitlab || (includeAddons && !unlistableAddon));
  const partsToDelete = existingParts.filter((part) => withAddons || part === 'gitlab');
  const formatTitle = (part: Part) => `${partNames[part].title} ${bodies[part]?.name ?? ''}`;
  const uid = existingParts.map((part) => bodies[part]?.uid).find(Boolean);

  const { mutate, error, isPending } = useMutation({
    mutationFn: () => finalizerWait.sendWithRetry(() => deleteInstance(address, { uid, withAddons })),
    onSuccess(finalizingParts) {
      const formatPartList = (label: string, parts: Part[]) =>
        parts.length > 0 ? `${label}: ${parts.map(formatTitle).join(', ')}. ` : '';
      const deletedParts = partsToDelete.filter((part) => !finalizingParts.includes(part));
      deleteDraft(routes.edit(address));
      showToast(
        formatPartList('Deleted', deletedParts) +
          formatPartList('Being deleted, waiting for finalizers', finalizingParts),
      );
      onClose();
      if (bodies.gitlab) navigate(lastListUrl.get());
    },
    onSettled: restartStreamIfStale,
  });

  // A request in flight cannot be cancelled, but the wait for finalizers between two requests can.
  const closeDisabledReason =
    isPending && !finalizerWait.finalizing ? 'The deletion is in progress, and cannot be cancelled now.' : undefined;
  const blockedReason =
    withAddons && unlistableAddon
      ? unavailable[unlistableAddon]
      : partsToDelete.map((part) => getDenialReason(access, part, 'delete')).find(Boolean);
  const disabledReason =
    blockedReason ?? (confirmationText === address.name ? undefined : `Type “${address.name}” first.`);
  const actions = (
    <>
      <Button disabledReason={closeDisabledReason} onClick={onClose}>
        {finalizerWait.finalizing ? 'Stop waiting' : 'Cancel'}
      </Button>
      <Button variant="danger" busy={isPending} disabledReason={disabledReason} onClick={() => mutate()}>
        {bodies.gitlab ? 'Delete instance' : 'Remove add-ons'}
      </Button>
    </>
  );
  return (
    <Dialog
      title={bodies.gitlab ? `Delete ${address.name}?` : `Remove the add-ons of ${address.name}?`}
      namespace={address.namespace}
      {...{ onClose, closeDisabledReason, actions }}
    >
      {bodies.gitlab && <ManagedNotice body={bodies.gitlab} />}
      <DeletionEffects {...{ address, stored, partsToDelete, formatTitle }} />
      {bodies.gitlab && existingParts.length > 1 && (
        <label className="checkbox">
          <input
            type="checkbox"
            checked={withAddons}
            // After a deletion has started, some add-ons may already be deleted, so the option cannot change.
            disabled={isPending || hasCause(error, 'partly-done') || unlistableAddon !== undefined}
            onChange={({ target }) => setIncludeAddons(target.checked)}
          />
          Remove the add-ons first{unlistableAddon && `. ${unavailable[unlistableAddon] ?? ''}`}
        </label>
      )}
      <LabelledField
        label={`Type “${address.name}” to confirm`}
        warnings={blockedReason ? [{ message: blockedReason }] : []}
      >
        {(control) => (
          <Input
            {...control}
            value={confirmationText}
            readOnly={isPending}
            onText={setConfirmationText}
            onKeyDown={({ key }) => key === 'Enter' && !disabledReason && !isPending && mutate()}
          />
        )}
      </LabelledField>
      {finalizerWait.finalizing && <FinalizerNotice finalizing={finalizerWait.finalizing} />}
      {error && (
        <Notice
          scrollOnMount
          variant="bad"
          title={
            toProblem(error).details.mayHaveWritten
              ? 'The deletion got no response, and may have been made'
              : 'The deletion stopped'
          }
        >
          {formatSentence(error.message)} Trying again continues from there.
        </Notice>
      )}
    </Dialog>
  );
}
