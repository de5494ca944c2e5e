// Drafts are stored in sessionStorage, so tabs do not overwrite each other and no input outlives its tab. The key
// contains the cluster digest (W13) and the route of the editor.
import { getPinnedCluster } from '../api/client';
import { createStore } from '../store';
import { isDirty, type Draft } from './draft';
import { parseDraftJson, serializeDraft } from './serialization';

const getStorageKey = (route: string) => `bridge.draft.${getPinnedCluster()}.${route}`;

/** Incremented on every write or deletion, so that screens that list drafts render again. */
export const draftRevision = createStore(0);

/** The drafts that sessionStorage rejected, as JSON by key. They last until a reload. */
const memoryOnlyDrafts = new Map<string, string>();

/** Whether a reload would lose the latest edits of the draft at `route`. */
export const isMemoryOnly = (route: string) => memoryOnlyDrafts.has(getStorageKey(route));

export function loadDraft(route: string): Draft | undefined {
  const text = memoryOnlyDrafts.get(getStorageKey(route)) ?? sessionStorage.getItem(getStorageKey(route));
  return text ? parseDraftJson(text) : undefined;
}

export function listDraftRoutes(): string[] {
  const prefix = getStorageKey('');
  const keys = new Set([...Object.keys(sessionStorage), ...memoryOnlyDrafts.keys()]);
  return [...keys].flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));
}

export function deleteDraft(route: string): void {
  sessionStorage.removeItem(getStorageKey(route));
  memoryOnlyDrafts.delete(getStorageKey(route));
  draftRevision.update((revision) => revision + 1);
}

export function storeDraft(route: string, draft: Draft): void {
  if (!isDirty(draft)) {
    deleteDraft(route);
    return;
  }
  const text = serializeDraft(draft);
  try {
    sessionStorage.setItem(getStorageKey(route), text);
    memoryOnlyDrafts.delete(getStorageKey(route));
  } catch {
    // The quota is exceeded. A failed setItem leaves the previous version of the draft in sessionStorage.
    memoryOnlyDrafts.set(getStorageKey(route), text);
  }
  draftRevision.update((revision) => revision + 1);
}
