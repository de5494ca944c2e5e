import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { readStored } from '../../api/resources';
import type { Schemas } from '../../api/schema';
import type { Stored } from '../../api/types';
import { getAddress, type Draft } from '../../draft/draft';
import { listPendingWrites } from '../../draft/plan';
import { rebaseDraft } from '../../draft/rebase';
import { isOutdated, saveDraft } from '../../draft/save';
import { buildValidationQuery, isNamespaceMissing } from '../../draft/validate';
import { createCoupledKeysGetter } from '../../form/coupledKeys';
import { getInstanceKey, queries } from '../../hooks/queries';
import { queryClient } from '../../hooks/queryClient';
import { useFinalizerWait } from '../../hooks/useFinalizerWait';
import { addStoredNamespace } from '../../hooks/useNamespaces';
import type { Resolutions } from '../../json/merge';
import { toPointer } from '../../json/pointer';
import { restartStreamIfStale } from '../../live/workerClient';
import { describeResults } from '../../model/results';
import type { Store } from '../../store';
import { showToast } from '../../ui/Toast';
import { saveKey, useSaveConfirmation } from './useSaveConfirmation';

/** Rebases the draft in `store` onto `stored`, validates the result, and provides the save mutation. */
export function useReview(store: Store<Draft>, stored: Stored, schemas: Schemas, onDone: () => void) {
  // `store` is not modified until the user saves or goes back, so that a conflict resolution can be changed.
  const [sides, setSides] = useState({ local: store.get(), remote: stored });
  const [resolutions, setResolutions] = useState<Resolutions>({});

  const rebased = useMemo(
    () => rebaseDraft(sides.local, sides.remote, resolutions, createCoupledKeysGetter(schemas)),
    [sides, resolutions, schemas],
  );
  const { draft } = rebased;
  const hasUnresolvedConflicts = rebased.conflicts.some(({ path }) => !resolutions[toPointer(path)]);
  const validation = useQuery(buildValidationQuery(draft));
  const preview = validation.data?.preview;
  const needsNamespace = preview !== undefined && isNamespaceMissing(preview);
  const finalizerWait = useFinalizerWait(getAddress(draft));

  const isUnmounted = useRef(false);

  function finishSave() {
    addStoredNamespace(draft.namespace);
    showToast(describeResults(store.get().saved ?? []) || 'The cluster already holds all of this.');
    // If the user navigated away during the save, do not navigate again.
    if (!isUnmounted.current) onDone();
  }

  /** Displays the unsaved remainder of the draft after an interrupted save. */
  async function showRemainingChanges(reread: boolean) {
    const local = store.get();
    const savedState = { bodies: local.base, unavailable: stored.unavailable };
    const remote = reread ? await readStored(getAddress(local)).catch(() => savedState) : savedState;
    setSides({ local, remote });
    setResolutions({});
  }

  function refreshQueries() {
    restartStreamIfStale();
    void queryClient.invalidateQueries({ queryKey: getInstanceKey(draft) });
    if (needsNamespace) void queryClient.invalidateQueries(queries.namespaces);
  }

  const saving = useMutation({
    mutationKey: saveKey,
    mutationFn() {
      store.set(draft);
      return finalizerWait.sendWithRetry(() => saveDraft(store, needsNamespace));
    },
    onSuccess: finishSave,
    onError: (error: Error) => showRemainingChanges(isOutdated(error, store.get())),
    onSettled: refreshQueries,
  });

  const unconfirmed = useSaveConfirmation(store, true, () => {
    refreshQueries();
    if (listPendingWrites(store.get()).length === 0) finishSave();
    else void showRemainingChanges(store.get().base.gitlab !== undefined);
  });

  // On unmount, write the merged draft to `store`, unless a conflict is unresolved or a save has updated it.
  const onLeave = useEffectEvent(() => {
    isUnmounted.current = true;
    if (!hasUnresolvedConflicts && store.get() === sides.local) store.set(draft);
  });
  useLayoutEffect(() => {
    isUnmounted.current = false;
    return () => onLeave();
  }, []);

  return {
    rebased,
    resolutions,
    setResolutions,
    hasUnresolvedConflicts,
    validation,
    needsNamespace,
    saving,
    finalizerWait,
    unconfirmed,
  };
}
