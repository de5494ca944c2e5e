import { useMutation } from '@tanstack/react-query';
import { toProblem } from '../../api/problem';
import { upgradeInstance } from '../../api/resources';
import type { Address, Upgrade } from '../../api/types';
import { queries } from '../../hooks/queries';
import { queryClient } from '../../hooks/queryClient';
import { setParams } from '../../hooks/useParam';
import { ownUpgrades } from '../../live/history';
import { formatSentence } from '../../model/text';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Notice } from '../../ui/Notice';
import { BackupStatus } from './BackupStatus';
import { useUpgradeWarnings } from './useUpgradeWarnings';

interface Props {
  address: Address;
  /** It has the uid and digest that were displayed, so the server rejects it if either has changed. */
  request: Upgrade;
  onClose: () => void;
}

export function ConfirmUpgrade({ address, request, onClose }: Props) {
  const { mutate, error, isPending } = useMutation({
    mutationFn: () => upgradeInstance(address, request),
    onMutate: () => ownUpgrades.set(request.uid, { digest: request.digest, to: request.version }),
    onError(error) {
      if (!toProblem(error).details.mayHaveWritten) ownUpgrades.delete(request.uid);
    },
    onSettled: () => queryClient.invalidateQueries(queries.stored(address)),
  });
  const warnings = useUpgradeWarnings(address, request);
  // A request in flight cannot be cancelled, and one without a response may have been applied.
  const closeDisabledReason = isPending ? 'The request has been sent, and cannot be cancelled now.' : undefined;
  const hasNoResponse = error && toProblem(error).details.mayHaveWritten;
  const onSuccess = (version = '') => {
    setParams({ to: version });
    onClose();
  };
  const actions = (
    <>
      <Button disabledReason={closeDisabledReason} onClick={onClose}>
        {hasNoResponse ? 'Back' : 'Cancel'}
      </Button>
      <Button
        variant="primary"
        busy={isPending || warnings.isLoading}
        onClick={() => mutate(undefined, { onSuccess: ({ info }) => onSuccess(info.version?.requested) })}
      >
        Upgrade to {request.version}
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Upgrade ${address.name} to ${request.version}?`}
      namespace={address.namespace}
      {...{ onClose, closeDisabledReason, actions }}
    >
      <p>
        The upgrade migrates the database, and choosing the old version again does not undo that. Make sure that you
        have a recent backup.
      </p>
      <BackupStatus address={address} />
      {warnings.data?.map((warning) => (
        <Notice key={warning} variant="warn">
          {warning}
        </Notice>
      ))}
      {warnings.error && !error && (
        <Notice variant="warn" title="The dry run of this upgrade failed">
          {formatSentence(warnings.error.message)}
        </Notice>
      )}
      {hasNoResponse ? (
        <Notice variant="warn" title="The request got no response">
          The upgrade may have started. If so, it shows here as soon as the cluster can be reached. Asking again is
          safe.
        </Notice>
      ) : (
        error && (
          <Notice variant="bad" title="The upgrade was not started">
            {formatSentence(error.message)}
          </Notice>
        )
      )}
    </Dialog>
  );
}
