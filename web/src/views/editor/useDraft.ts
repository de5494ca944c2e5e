import { useEffect, useLayoutEffect, useState, useSyncExternalStore } from 'react';
import { isDirty, type Draft } from '../../draft/draft';
import { deleteDraft, draftRevision, isMemoryOnly, loadDraft, storeDraft } from '../../draft/storage';
import { parsePendingYaml } from '../../draft/yaml';
import { useOutage } from '../../hooks/useOutage';
import { createStore, useStore } from '../../store';

const debounceMs = 300;

/** The persist function of each open draft, called before the tab closes. */
const openDrafts = new Set<() => boolean>();
addEventListener('beforeunload', (event) => {
  if ([...openDrafts].some((persistDraft) => persistDraft())) event.preventDefault();
});

function openDraft(route: string, initialDraft: Draft) {
  const storedDraft = loadDraft(route);
  const store = createStore(storedDraft ?? initialDraft);
  let closed = false;
  /** Stores the draft, and returns whether it has unsaved changes. */
  const persistDraft = () => {
    if (!closed) storeDraft(route, store.get());
    return !closed && isDirty(store.get());
  };
  // A change of `inFlight` is stored immediately, because the editor may unmount before the response arrives.
  let { inFlight } = store.get();
  store.subscribe(() => {
    if (inFlight !== store.get().inFlight) persistDraft();
    inFlight = store.get().inFlight;
  });
  return {
    store,
    restored: storedDraft !== undefined,
    persistDraft,
    /** Deletes the stored draft after it is saved or discarded. */
    close: () => {
      closed = true;
      deleteDraft(route);
    },
  };
}

/** A draft that persists across reloads and navigation (W8). Its YAML inputs are parsed after `debounceMs`. */
export function useDraft(route: string, initialDraft: Draft) {
  const [{ store, restored, persistDraft, close }] = useState(() => openDraft(route, initialDraft));
  const draft = useStore(store);
  const memoryOnly = useSyncExternalStore(draftRevision.subscribe, () => isMemoryOnly(route));
  const isOffline = useOutage() !== undefined;

  useEffect(() => {
    const timer = setTimeout(() => {
      persistDraft();
      if (!isOffline) parsePendingYaml(store).catch(() => undefined); // The effect reruns after an outage.
    }, debounceMs);
    return () => clearTimeout(timer);
  }, [draft, isOffline, persistDraft, store]);

  // A layout effect, so that the draft is stored before the next screen looks for one.
  useLayoutEffect(() => {
    openDrafts.add(persistDraft);
    return () => {
      openDrafts.delete(persistDraft);
      persistDraft();
    };
  }, [persistDraft]);

  return { draft, store, restored, memoryOnly, close };
}
