// The editor's current view, and the validation that precedes a change of view.
import { useMutation } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Schemas } from '../../api/schema';
import { getAddress, getCompactedEdits, type Draft } from '../../draft/draft';
import { getYamlErrors, type FieldError } from '../../draft/fieldErrors';
import { rebaseDraft } from '../../draft/rebase';
import { confirmInFlightSave } from '../../draft/save';
import { buildValidationQuery, type Validation } from '../../draft/validate';
import { parsePendingYaml, rootPointer, setYamlInput } from '../../draft/yaml';
import { listVisibleErrors, mapErrorsToFields } from '../../form/fieldErrors';
import { focusFirstError } from '../../form/focus';
import { getSectionId } from '../../form/hints';
import { sections } from '../../form/hints/sections';
import { prefetchQuery, queryClient } from '../../hooks/queryClient';
import { useOutage } from '../../hooks/useOutage';
import { setParams, useParam } from '../../hooks/useParam';
import { readCurrentInstance } from '../../live/read';
import { useStore, type Store } from '../../store';
import { useSaveConfirmation } from '../review/useSaveConfirmation';
import { useReviewStep } from './useReviewStep';
import { useValidation } from './useValidation';
import { useWarnings } from './useWarnings';

export type View = 'form' | 'yaml';

export function useEditor(store: Store<Draft>, schemas: Schemas) {
  const draft = useStore(store);
  const [requestedView] = useParam('view');
  // Pending or invalid YAML forces the YAML view, regardless of the `view` query parameter.
  const view: View =
    requestedView === 'yaml' || (draft.yamlInputs[rootPointer]?.state ?? 'parsed') !== 'parsed' ? 'yaml' : 'form';
  const { reviewing, openReview, closeReview } = useReviewStep();
  const isOffline = useOutage() !== undefined;
  const [blockingErrors, setBlockingErrors] = useState<FieldError[]>([]);
  const [validation, setValidation] = useValidation(draft, !reviewing && !isOffline);

  const [reviewed, setReviewed] = useState(false);
  const warnings = useWarnings(draft, schemas, validation, reviewed || view === 'yaml');

  // The review confirms its own saves. This confirms a save that was interrupted by a reload or by navigation.
  useSaveConfirmation(store, !reviewing);

  /** Opens the first section that has one of the errors, and moves the focus there (W7). */
  function showErrors(fieldErrors: FieldError[]) {
    const section = sections.find(({ id }) => fieldErrors.some(({ path }) => getSectionId(path) === id))?.id ?? '';
    const isInYamlView = fieldErrors.some(({ path }) => path.length === 0);
    if (!isInYamlView) flushSync(() => setParams({ view: '', section }));
    focusFirstError(fieldErrors);
  }

  function applyValidation(result: Validation | undefined): FieldError[] {
    const fieldErrors = mapErrorsToFields(result, schemas);
    setValidation(result);
    setBlockingErrors(fieldErrors);
    setReviewed(true);
    return fieldErrors;
  }

  /** Parses all pending YAML into the draft. If any is invalid, displays the errors and returns false. */
  async function commitYamlInputs(): Promise<boolean> {
    await parsePendingYaml(store);
    const fieldErrors = getYamlErrors(store.get());
    if (fieldErrors.length > 0) showErrors(fieldErrors);
    return fieldErrors.length === 0;
  }

  async function changeView(view: View) {
    if (!(await commitYamlInputs())) return;
    setParams({ view: view === 'yaml' ? view : '' });
    store.update((draft) => setYamlInput(draft, rootPointer, undefined));
  }

  async function startReview() {
    if (!(await commitYamlInputs())) return;
    await confirmInFlightSave(store);
    store.update((draft) => ({ ...draft, edits: getCompactedEdits(draft) }));
    const { base } = store.get();
    // Usually there are no remote changes, so the review validates this same draft.
    prefetchQuery({ ...buildValidationQuery(store.get()), staleTime: 0 });
    const stored = base.gitlab
      ? await readCurrentInstance(getAddress(store.get()), base)
      : { bodies: {}, unavailable: {} };
    const rebased = rebaseDraft(store.get(), stored);
    // With remote changes, the review opens first. Otherwise a validation error focuses its field.
    const hasNoRemoteChanges = rebased.incoming.length === 0 && rebased.replaced.length === 0;
    const fieldErrors = hasNoRemoteChanges
      ? applyValidation(await queryClient.query(buildValidationQuery(rebased.draft)))
      : [];
    if (fieldErrors.length === 0) openReview(stored);
    else if (view === 'yaml') focusFirstError(fieldErrors);
    else showErrors(fieldErrors);
  }

  const transition = useMutation({
    mutationFn: (to: View | 'review') => (to === 'review' ? startReview() : changeView(to)),
  });
  // A failed transition is cleared when the edits change or the connection recovers.
  const { reset, isError } = transition;
  const clearFailure = useEffectEvent(() => isError && reset());
  useEffect(() => {
    if (!isOffline) clearFailure();
  }, [isOffline, draft.edits]);
  return {
    view,
    reviewing,
    fieldErrors: listVisibleErrors(draft, validation, schemas, blockingErrors),
    warnings,
    transition,
    showErrors,
    /** Closes the review, and focuses the first of `fieldErrors`, if any. */
    leaveReview: async (fieldErrors: FieldError[] = [], result = validation) => {
      applyValidation(result);
      await closeReview();
      if (fieldErrors.length > 0) showErrors(fieldErrors);
    },
  };
}
