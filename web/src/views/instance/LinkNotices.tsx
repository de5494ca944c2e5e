import { useMutation } from '@tanstack/react-query';
import { partNames } from '../../api/parts';
import { readPart, replacePart } from '../../api/resources';
import type { Addon, Address, Body } from '../../api/types';
import { getInstanceKey } from '../../hooks/queries';
import { queryClient } from '../../hooks/queryClient';
import { useInstanceAccess } from '../../hooks/usePermissions';
import { getDenialReason } from '../../model/permissions';
import { formatSentence } from '../../model/text';
import { Button } from '../../ui/Button';
import { Notice } from '../../ui/Notice';

/** The notices about an add-on's broken links to the other parts. */
export function LinkNotices({ address, addon, body }: { address: Address; addon: Addon; body: Body }) {
  const { title } = partNames[addon];
  const access = useInstanceAccess(address.namespace, address.name);
  // Saving an add-on unchanged restores its links (A7).
  const relink = useMutation({
    mutationFn: async () => replacePart(addon, address, await readPart(addon, address)),
    onSettled: () => queryClient.invalidateQueries({ queryKey: getInstanceKey(address) }),
  });
  const connectButton = (
    <Button
      small
      busy={relink.isPending}
      disabledReason={getDenialReason(access, addon, 'replace')}
      onClick={() => relink.mutate()}
    >
      Connect
    </Button>
  );
  return (
    <>
      {body.info.notices
        .filter(({ code }) => code !== 'hidden-values')
        .map(({ code, message }) => (
          <Notice key={message} variant="warn" action={code === 'disconnected' && connectButton}>
            {formatSentence(message)}
          </Notice>
        ))}
      {relink.error && (
        <Notice variant="bad" title={`${title} could not be connected`}>
          {formatSentence(relink.error.message)}
        </Notice>
      )}
    </>
  );
}
