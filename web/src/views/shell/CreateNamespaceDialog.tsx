import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { createNamespace } from '../../api/operations';
import { getFirstMessage } from '../../api/problem';
import { queries } from '../../hooks/queries';
import { queryClient } from '../../hooks/queryClient';
import { formatSentence } from '../../model/text';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Input } from '../../ui/Input';
import { LabelledField } from '../../ui/LabelledField';
import { showToast } from '../../ui/Toast';

interface Props {
  initial: string;
  onCreated: (name: string) => void;
  onClose: () => void;
}

export function CreateNamespaceDialog({ initial, onCreated, onClose }: Props) {
  const [name, setName] = useState(initial);
  const { mutate, error, isPending } = useMutation({
    mutationFn: () => createNamespace(name),
    onSuccess: async () => {
      await queryClient.invalidateQueries(queries.namespaces);
      showToast(`Namespace ${name} created.`);
      onCreated(name);
      onClose();
    },
  });
  const message = error && getFirstMessage(error);
  const closeDisabledReason = isPending ? 'The request has been sent, and cannot be cancelled now.' : undefined;
  const actions = (
    <>
      <Button disabledReason={closeDisabledReason} onClick={onClose}>
        Cancel
      </Button>
      <Button variant="primary" busy={isPending} onClick={() => mutate()}>
        Create namespace
      </Button>
    </>
  );
  return (
    <Dialog title="New namespace" {...{ onClose, closeDisabledReason, actions }}>
      <LabelledField
        label="Name"
        help="Lower-case letters, digits and hyphens."
        errors={message ? [formatSentence(message)] : []}
      >
        {(control) => (
          <Input {...control} value={name} onText={setName} onKeyDown={({ key }) => key === 'Enter' && mutate()} />
        )}
      </LabelledField>
    </Dialog>
  );
}
