import { ArrowRight } from 'lucide-react';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { isOutage } from '../../api/problem';
import type { Schemas } from '../../api/schema';
import type { Address } from '../../api/types';
import { isDirty, setField, type Draft } from '../../draft/draft';
import { formatSaveState } from '../../draft/status';
import { FormContext, type Form } from '../../form/context';
import { useStored } from '../../hooks/useStored';
import { capitalizeFirstWord, formatCount, formatSentence } from '../../model/text';
import { routes } from '../../routes';
import { Button } from '../../ui/Button';
import { Page } from '../../ui/Page';
import { Segments } from '../../ui/Segments';
import { StatusIcon } from '../../ui/StatusIcon';
import { buildBreadcrumbs } from '../breadcrumbs';
import { StorageFullNotice } from '../notices/StorageFullNotice';
import { Review } from '../review/Review';
import { DiscardDialog } from './DiscardDialog';
import { EditorNotices } from './EditorNotices';
import { FormView } from './FormView';
import { useDraft } from './useDraft';
import { useEditor, type View } from './useEditor';
import { YamlView } from './YamlView';

interface Props {
  /** The route under which the draft is stored. */
  route: string;
  /** The draft to use if none is stored for `route`. */
  initialDraft: Draft;
  schemas: Schemas;
  copySource?: Address;
}

const views: { id: View; label: string }[] = [
  { id: 'form', label: 'Form' },
  { id: 'yaml', label: 'YAML' },
];

export function Editor({ route, initialDraft, schemas, copySource }: Props) {
  const { draft, store, restored, memoryOnly, close } = useDraft(route, initialDraft);
  const { view, reviewing, fieldErrors, warnings, transition, showErrors, leaveReview } = useEditor(store, schemas);
  const exists = draft.base.gitlab !== undefined;
  const stored = useStored(draft, exists).data;
  const [discarding, setDiscarding] = useState(false);
  const [, navigate] = useLocation();

  const originUrl = copySource ? routes.instance(copySource) : routes.list();
  const closeEditor = (to = exists ? routes.instance(draft) : originUrl) => {
    close();
    navigate(to, { replace: reviewing !== undefined });
  };
  const breadcrumbs: [string, string][] = exists
    ? [...buildBreadcrumbs(draft), [draft.name, routes.instance(draft)]]
    : [['Instances', routes.list()]];
  if (reviewing) {
    return (
      <Review
        {...{ store, schemas, breadcrumbs }}
        stored={reviewing}
        onBack={(...to) => void leaveReview(...to)}
        onDone={() => closeEditor(routes.instance(draft))}
      />
    );
  }

  const form: Form = {
    draft,
    schemas,
    fieldErrors,
    warnings,
    update: store.update,
    set: (path, value) => store.update((draft) => setField(draft, path, value)),
  };
  const dirty = isDirty(draft);
  const failure =
    transition.error &&
    (isOutage(transition.error)
      ? 'That needs the connection. Your draft is kept.'
      : formatSentence(transition.error.message));

  function renderStatus() {
    if (failure) {
      return (
        <>
          <StatusIcon variant="warn" /> {failure}
        </>
      );
    }
    if (fieldErrors.length > 0) {
      return (
        <button type="button" className="link bad" onClick={() => showErrors(fieldErrors)}>
          <StatusIcon variant="bad" /> {formatCount(fieldErrors.length, 'field')} to correct
        </button>
      );
    }
    if (memoryOnly) {
      return (
        <>
          <StatusIcon variant="warn" /> A reload would lose your latest edits.
        </>
      );
    }
    if (dirty) return `${capitalizeFirstWord(formatSaveState(draft))}. The draft is kept in this tab.`;
    return exists && 'No changes';
  }

  return (
    <Page
      title={exists ? `Edit ${draft.name}` : 'New instance'}
      breadcrumbs={breadcrumbs}
      subtitle={draft.namespace && `In the namespace ${draft.namespace}`}
      actions={<Segments label="View" options={views} value={view} onChange={(to) => transition.mutate(to)} />}
    >
      {memoryOnly && <StorageFullNotice />}
      <EditorNotices
        {...{ draft, stored, restored, copySource, initialDraft }}
        onRestart={() => store.set(initialDraft)}
      />
      <FormContext value={form}>
        {view === 'yaml' ? <YamlView onShow={showErrors} /> : <FormView unavailable={stored?.unavailable} />}
      </FormContext>
      <div className="action-bar">
        <div className="bar-status" role="status">
          {renderStatus()}
        </div>
        {warnings.length > 0 && (
          <button
            type="button"
            className="link warn tally"
            onClick={() => showErrors(warnings.map(({ fieldPath, message }) => ({ path: fieldPath, message })))}
          >
            <StatusIcon variant="warn" /> {formatCount(warnings.length, 'warning')}
          </button>
        )}
        <Button onClick={() => (dirty ? setDiscarding(true) : closeEditor())}>{dirty ? 'Discard' : 'Cancel'}</Button>
        <Button
          variant="primary"
          busy={transition.isPending && transition.variables === 'review'}
          disabledReason={exists && !dirty ? 'There is nothing to save.' : undefined}
          onClick={() => transition.mutate('review')}
        >
          Review <ArrowRight />
        </Button>
      </div>
      {discarding && (
        <DiscardDialog draft={draft} onDiscard={() => closeEditor()} onClose={() => setDiscarding(false)} />
      )}
    </Page>
  );
}
