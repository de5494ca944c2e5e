import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import { useLocation } from 'wouter';
import type { Schemas } from '../../api/schema';
import type { Address, Stored } from '../../api/types';
import type { Draft } from '../../draft/draft';
import type { FieldError } from '../../draft/fieldErrors';
import { loadDraft, storeDraft } from '../../draft/storage';
import { buildUndo } from '../../draft/undo';
import { getSectionId } from '../../form/hints';
import { useParam } from '../../hooks/useParam';
import { useSchemas } from '../../hooks/useSchemas';
import { changeHistory, filterChangesByInstance } from '../../live/history';
import { routes } from '../../routes';
import { createStore } from '../../store';
import { Button } from '../../ui/Button';
import { EmptyState } from '../../ui/EmptyState';
import { Notice } from '../../ui/Notice';
import { Page } from '../../ui/Page';
import { QueryPlaceholder } from '../../ui/QueryPlaceholder';
import { buildBreadcrumbs } from '../breadcrumbs';
import { Review } from '../review/Review';
import { WithInstance } from '../WithInstance';
import { UndoLimitations } from './UndoLimitations';

export default function UndoPage({ address }: { address: Address }) {
  const { schemas, error } = useSchemas();
  return (
    <WithInstance address={address} initialDraft>
      {(_, stored) =>
        schemas ? (
          <UndoReview {...{ address, schemas, stored }} />
        ) : (
          <QueryPlaceholder subject="the review" error={error} />
        )
      }
    </WithInstance>
  );
}

/** The review of an undo. It uses a separate draft, which is not written to sessionStorage. */
function UndoReview({ address, schemas, ...props }: { address: Address; schemas: Schemas; stored: Stored }) {
  const [id] = useParam('change');
  const [, navigate] = useLocation();
  const [{ undo, stored }] = useState(() => {
    const change = filterChangesByInstance(changeHistory.get(), address).find((change) => String(change.id) === id);
    const undo = change && buildUndo(change, props.stored);
    return { undo: undo && { ...undo, store: createStore(undo.draft) }, stored: props.stored };
  });
  const breadcrumbs: [string, string][] = [...buildBreadcrumbs(address), [address.name, routes.instance(address)]];
  if (!undo) {
    const backButton = <Button to={routes.instance(address)}>Back to {address.name}</Button>;
    return (
      <Page title={`Undo a change of ${address.name}`} breadcrumbs={breadcrumbs}>
        <EmptyState icon={Undo2} title="This change can no longer be undone" action={backButton}>
          A tab remembers changes only until it is reloaded or closed, and only while what they changed exists.
        </EmptyState>
      </Page>
    );
  }

  const hasDraft = loadDraft(routes.edit(address)) !== undefined;
  const closeReview = () => navigate(routes.instance(address), { replace: true });
  function openInEditor(draft: Draft, [first]: FieldError[]) {
    storeDraft(routes.edit(address), draft);
    navigate(routes.edit(address, first && getSectionId(first.path)), { replace: true });
  }
  const notices = (
    <>
      <UndoLimitations limitations={undo.limitations} />
      {hasDraft && <Notice>Your unsaved draft of {address.name} is not part of this, and stays as you left it.</Notice>}
    </>
  );
  return (
    <Review
      {...{ schemas, stored, breadcrumbs }}
      store={undo.store}
      undo={{ ...undo, notices, onEdit: hasDraft ? undefined : openInEditor }}
      onBack={closeReview}
      onDone={closeReview}
    />
  );
}
