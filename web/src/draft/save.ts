import { addons, partByKind } from '../api/parts';
import { hasCause, isOutage, toProblem } from '../api/problem';
import { applyDraft, readStored } from '../api/resources';
import type { PartResult } from '../api/types';
import { mergeValues } from '../json/merge';
import { setKey } from '../json/value';
import { recordOwnSave } from '../live/history';
import type { Store } from '../store';
import { getAddress, getCompactedEdits, getContents, type Contents, type Draft, type InFlightSave } from './draft';
import { findPersistedWrites } from './persistedWrites';
import { buildRequestBody, planWrites } from './plan';
import { rebaseDraft } from './rebase';
import { buildRestore } from './restore';

/** Whether `error` means that `draft.base` no longer matches the cluster. */
export function isOutdated(error: unknown, draft: Draft): boolean {
  return draft.base.gitlab !== undefined && hasCause(error, 'conflict', 'replaced', 'already-exists', 'not-found');
}

/** Records the result of one part in `draft`, so that the next save sends only the remaining parts. */
function recordPartResult(draft: Draft, { item, ...result }: PartResult): Draft {
  const part = partByKind[result.kind];
  if (result.state === 'failed') return { ...draft, unfinished: part };
  if (result.state === 'untouched') return draft;
  if (!planWrites(draft).some((write) => write.part === part)) return draft;

  const saved = [...(draft.saved ?? []).filter(({ kind }) => kind !== result.kind), result];
  // A terminating part stays in the plan, because the server must wait for its finalizers.
  if (result.state === 'deleting') return { ...draft, saved };
  const base = { ...draft.base, [part]: result.action === 'delete' ? undefined : item };
  const edits = setKey(draft.edits, part, getContents(base)[part]);
  return { ...draft, base, edits, saved, unfinished: draft.unfinished === part ? undefined : draft.unfinished };
}

/** Records the results `parts` of the save `inFlight`, and preserves the edits made since it was sent. */
function applySaveResults(draft: Draft, inFlight: InFlightSave, parts: PartResult[]): Draft {
  // If the name or namespace changed after the request, the results belong to a different instance.
  if (draft.name !== inFlight.name || draft.namespace !== inFlight.namespace) return { ...draft, inFlight: undefined };
  const { base, edits, saved, unfinished } = parts.reduce(recordPartResult, { ...draft, ...inFlight });
  const { merged } = mergeValues(inFlight.edits, getCompactedEdits(draft), edits);
  const restore = buildRestore(draft, base);
  return {
    ...draft,
    base,
    edits: { gitlab: {}, ...(merged as Contents) },
    saved,
    unfinished,
    restore,
    inFlight: undefined,
  };
}

/** Applies the results to the draft, and adds the written parts to the tab's undo history. */
function recordSave(store: Store<Draft>, inFlight: InFlightSave, parts: PartResult[]): void {
  store.update((draft) => applySaveResults(draft, inFlight, parts));
  const address = getAddress(inFlight);
  const plannedParts = planWrites({ ...store.get(), ...inFlight }).map(({ part }) => part);
  const edits = parts.flatMap(({ kind, state, action, item }) => {
    const part = partByKind[kind];
    const isWritten = plannedParts.includes(part) && state !== 'failed' && state !== 'untouched';
    return isWritten
      ? [{ ...address, part, before: inFlight.base[part], after: action === 'delete' ? undefined : item }]
      : [];
  });
  recordOwnSave(address, edits);
}

async function attemptSave(store: Store<Draft>, createNamespace: boolean): Promise<void> {
  const { namespace, name, base, unfinished } = store.get();
  const inFlight = { namespace, name, base, unfinished, edits: getCompactedEdits(store.get()) };
  store.update((draft) => ({ ...draft, inFlight }));
  try {
    const { parts } = await applyDraft(namespace, buildRequestBody(store.get()), { createNamespace });
    recordSave(store, inFlight, parts);
  } catch (error) {
    const { cause, parts, details } = toProblem(error);
    if (!details.mayHaveWritten) recordSave(store, inFlight, cause === 'partly-done' ? parts : []);
    throw error;
  }
}

/**
 * Determines which parts a save without a response wrote, and records them in the draft. A dry run of the same request
 * reports those parts as "unchanged". Throws on an outage, throttling or a cluster error.
 */
export async function confirmInFlightSave(store: Store<Draft>): Promise<void> {
  const { inFlight } = store.get();
  if (!inFlight) return;
  const inFlightDraft = { ...store.get(), ...inFlight };
  const { parts } = await applyDraft(inFlight.namespace, buildRequestBody(inFlightDraft), { dryRun: true }).catch(
    (error: unknown) => {
      const problem = toProblem(error);
      if (isOutage(problem) || hasCause(problem, 'throttled', 'cluster-error')) throw problem;
      return problem;
    },
  );
  const unchanged = parts.filter(({ state }) => state === 'unchanged');
  const uncertain = planWrites(inFlightDraft).filter(
    ({ part }) => !unchanged.some(({ kind }) => partByKind[kind] === part),
  );
  const persisted = await findPersistedWrites(inFlightDraft, uncertain);
  if (store.get().inFlight === inFlight) recordSave(store, inFlight, [...unchanged, ...persisted]);
}

/** Saves the draft. It retries once if the generation changed only because of a link field (W6). */
export async function saveDraft(store: Store<Draft>, createNamespace: boolean): Promise<void> {
  try {
    await attemptSave(store, createNamespace);
  } catch (error) {
    if (!isOutdated(error, store.get())) throw error;
    const { draft, incoming, replaced } = rebaseDraft(store.get(), await readStored(getAddress(store.get())));
    // An edit of a masked value changes only the generation, and deleting the add-on would discard that edit.
    const deletesEditedAddon = addons.some((addon) => {
      const current = draft.base[addon];
      if (!current || current.info.deletingSince) return false;
      if (draft.edits[addon]) return false;
      return current.generation !== store.get().base[addon]?.generation;
    });
    const hasRemoteChanges = incoming.length > 0 || replaced.length > 0;
    if (hasRemoteChanges || deletesEditedAddon) throw error;
    store.set(draft);
    await attemptSave(store, createNamespace);
  }
}
