import { ArrowLeft } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { partByKind, partNames } from '../../api/parts';
import type { Schemas } from '../../api/schema';
import type { Stored } from '../../api/types';
import type { Draft } from '../../draft/draft';
import type { FieldError } from '../../draft/fieldErrors';
import { isFailedCheck, listYamlFindings } from '../../draft/findings';
import { listPendingWrites, planWrites, type Write } from '../../draft/plan';
import { isOutdated } from '../../draft/save';
import type { Validation } from '../../draft/validate';
import { mapErrorsToFields } from '../../form/fieldErrors';
import { useInstanceAccess } from '../../hooks/usePermissions';
import { useRecentlyMounted } from '../../hooks/useRecentlyMounted';
import { toJson } from '../../json/text';
import type { Path } from '../../json/value';
import { hasMaskedValues } from '../../model/masking';
import { getDenialReason } from '../../model/permissions';
import { formatCount } from '../../model/text';
import { useStore, type Store } from '../../store';
import { Button } from '../../ui/Button';
import { Notice } from '../../ui/Notice';
import { Page } from '../../ui/Page';
import { StatusIcon } from '../../ui/StatusIcon';
import { FieldErrorList } from '../FieldErrorList';
import { FinalizerNotice } from '../notices/FinalizerNotice';
import { ManagedNotice } from '../notices/ManagedNotice';
import { listRemovedMaskedPaths, MaskedValueRemoval } from './MaskedValueRemoval';
import { Merge } from './Merge';
import { findRejections } from './rejections';
import { SaveAlternatives } from './SaveAlternatives';
import { findFailedPart, SaveFailure } from './SaveFailure';
import { useRecheck } from './useRecheck';
import { useReview } from './useReview';
import { showWarnings, ValidationResults } from './ValidationResults';
import { WarningsNotice } from './WarningsNotice';
import { WriteCard } from './WriteCard';
import { WrittenCard } from './WrittenCard';

interface Props {
  store: Store<Draft>;
  stored: Stored;
  schemas: Schemas;
  breadcrumbs: [string, string][];
  onBack: (fieldErrors?: FieldError[], validation?: Validation) => void;
  onDone: () => void;
  /** Set if the draft is an undo, which has no editor to return to. */
  undo?: {
    notices: ReactNode;
    restoresVersion: boolean;
    revertsVersionUnsafely: (merged: Draft) => boolean;
    /** Opens the draft in the editor. It is missing if that would replace another draft. */
    onEdit?: (draft: Draft, fieldErrors: FieldError[]) => void;
  };
}

const doubleClickMs = 500;

export function Review({ store, stored, schemas, breadcrumbs, onBack, onDone, undo }: Props) {
  const review = useReview(store, stored, schemas, onDone);
  const { rebased, resolutions, setResolutions, hasUnresolvedConflicts } = review;
  const { validation, needsNamespace, saving, finalizerWait, unconfirmed } = review;
  const { draft } = rebased;
  const preview = validation.data?.preview;
  const fieldErrors = mapErrorsToFields(validation.data, schemas);
  const access = useInstanceAccess(draft.namespace, draft.base.gitlab?.name);
  const writes = planWrites(draft);
  // The store has the progress of a save that is still waiting, which the reviewed draft does not.
  const current = useStore(store);
  const { saved = [] } = current;
  const pendingWrites = listPendingWrites(saving.isPending ? current : { ...draft, saved });
  const written = saved.filter(({ kind }) => !pendingWrites.some(({ part }) => part === partByKind[kind]));
  const outdated = isOutdated(saving.error, draft);
  const failed = outdated ? undefined : findFailedPart(saving.error);

  // Save is rendered at the position of Review, so it is disabled for `doubleClickMs` after mount.
  const justOpened = useRecentlyMounted(doubleClickMs);

  const goBack = (fieldErrors?: FieldError[]) => onBack(fieldErrors, validation.data);
  const onEdit = undo?.onEdit;
  const showErrors = undo
    ? onEdit && ((fieldErrors: FieldError[]) => onEdit(hasUnresolvedConflicts ? current : draft, fieldErrors))
    : goBack;
  const renderFixButton = (path: Path) => (
    <Button small onClick={() => showErrors?.([{ path, message: '' }])}>
      Change
    </Button>
  );
  const yamlFindings = listYamlFindings(current);
  const failedChecks = preview?.checks.filter(isFailedCheck) ?? [];
  const warningCount = preview
    ? [...failedChecks, ...yamlFindings, ...preview.parts.flatMap(({ warnings }) => warnings)].length
    : 0;
  const mayDowngrade =
    undo?.restoresVersion &&
    (!preview || undo.revertsVersionUnsafely(draft) || failedChecks.some(({ code }) => code === 'downgrade'));
  const denialReason = writes.map(({ part, action }) => getDenialReason(access, part, action)).find(Boolean);
  const rejections = findRejections(draft, unconfirmed || saving.isPending ? undefined : preview);
  const hasUncheckedMaskedValues = !preview && writes.some(({ part }) => hasMaskedValues(draft.base[part]));
  const needsRecheck = rejections.size > 0 || (hasUncheckedMaskedValues && validation.isError);
  useRecheck(needsRecheck, access?.permissions, validation.refetch);
  const removedMaskedPaths = listRemovedMaskedPaths(preview);
  // The confirmation applies to one list of paths, and is reset when a merge changes that list.
  const [confirmedPaths, setConfirmedPaths] = useState<string>();
  const removalConfirmed = confirmedPaths === toJson(removedMaskedPaths);
  const disabledReason = [
    denialReason,
    unconfirmed && 'Wait until Bridge knows what the last save wrote.',
    hasUnresolvedConflicts &&
      `Choose a value for each field that was ${undo ? 'changed again' : 'also changed in the cluster'}.`,
    fieldErrors.length > 0 && 'Correct the fields named above first.',
    mayDowngrade &&
      (preview ? 'This would lower the version, which Undo never does.' : 'The version has not been checked yet.'),
    rejections.size > 0 &&
      `The cluster rejected the dry run of: ${[...rejections.keys()].map((part) => partNames[part].title).join(', ')}.`,
    hasUncheckedMaskedValues && 'The masked passwords have not been checked yet.',
    removedMaskedPaths.length > 0 && !removalConfirmed && 'Confirm the removal of masked passwords at the top.',
  ].find((reason) => typeof reason === 'string');
  const idleNote = `Nothing ${saved.length > 0 ? 'more ' : ''}is written until you save.`;
  function getWriteState({ part }: Write) {
    if (unconfirmed) return 'unknown';
    if (saving.isPending && !finalizerWait.finalizing) return 'writing';
    return failed === part ? 'failed' : 'planned';
  }

  function getSaveLabel() {
    if (saving.error) return 'Save again';
    if (writes.length === 0) return 'Done';
    return draft.base.gitlab ? 'Save changes' : 'Create instance';
  }

  return (
    <Page
      key="review"
      title={undo ? `Review the undo for ${draft.name}` : `Review ${draft.name}`}
      breadcrumbs={breadcrumbs}
      subtitle={`In the namespace ${draft.namespace}. ${saving.isIdle ? idleNote : ''}`}
    >
      <MaskedValueRemoval
        paths={saving.isPending || unconfirmed ? [] : removedMaskedPaths}
        confirmed={removalConfirmed}
        onConfirm={(confirmed) => setConfirmedPaths(confirmed ? toJson(removedMaskedPaths) : undefined)}
      />
      {saving.error && <SaveFailure error={saving.error} {...{ outdated, unconfirmed, written }} />}
      {finalizerWait.finalizing && <FinalizerNotice finalizing={finalizerWait.finalizing} />}
      {warningCount > 0 && <WarningsNotice count={warningCount} />}
      {undo?.notices}
      {draft.base.gitlab && <ManagedNotice body={draft.base.gitlab} />}
      {!hasUnresolvedConflicts && !unconfirmed && <FieldErrorList fieldErrors={fieldErrors} onShow={showErrors} />}
      <Merge rebased={rebased} resolutions={resolutions} onResolve={setResolutions} undoing={undo !== undefined} />
      {needsNamespace && <Notice>The namespace {draft.namespace} does not exist yet, and is created first.</Notice>}
      {written.map((result) => (
        <WrittenCard key={result.kind} result={result} />
      ))}
      {pendingWrites.map((write) => (
        <WriteCard
          key={write.part}
          {...{ write, draft }}
          rejection={rejections.get(write.part)}
          onRecheck={() => void validation.refetch()}
          state={getWriteState(write)}
        />
      ))}
      {writes.length === 0 && <Notice>Nothing is left to save: the cluster holds all of this.</Notice>}
      <ValidationResults
        {...{ preview, validation, yamlFindings, warningCount }}
        removesMasked={removedMaskedPaths.length > 0}
        renderFixButton={showErrors && renderFixButton}
      />
      {preview && (
        <SaveAlternatives
          preview={preview}
          name={draft.name}
          expanded={Boolean(denialReason ?? draft.base.gitlab?.info.managedBy)}
        />
      )}
      <div className="action-bar">
        <div className="bar-status" role="status">
          {disabledReason}
        </div>
        {warningCount > 0 && (
          <button type="button" className="link warn tally" onClick={showWarnings}>
            <StatusIcon variant="warn" /> {formatCount(warningCount, 'warning')}
          </button>
        )}
        {finalizerWait.finalizing && <Button onClick={finalizerWait.stopWaiting}>Stop waiting</Button>}
        <Button
          icon={ArrowLeft}
          disabledReason={saving.isPending ? 'Wait for the save to end.' : undefined}
          onClick={() => goBack()}
        >
          {undo ? 'Cancel' : 'Back to editing'}
        </Button>
        <Button
          variant="primary"
          busy={saving.isPending || validation.isLoading || justOpened}
          disabledReason={disabledReason}
          onClick={() => saving.mutate()}
        >
          {getSaveLabel()}
        </Button>
      </div>
    </Page>
  );
}
