// The in-memory undo history: the changes that this tab has made or observed.
import { getContent } from '../api/content';
import type { Address } from '../api/types';
import { isEqual } from '../json/value';
import { createStore } from '../store';
import type { Edit } from './edits';

/** One save or one kubectl apply, with at most one edit for each part. */
export interface ObservedChange extends Address {
  id: number;
  time: number;
  /** True if this tab saved the change or requested the upgrade. */
  own: boolean;
  edits: Edit[];
}

const maxTotalChanges = 200;
const maxChangesPerInstance = 10;
/** Edits of different parts within this interval are grouped into one change. */
const groupingWindowMs = 2000;

/** The observed changes of all instances, newest first. */
export const changeHistory = createStore<ObservedChange[]>([]);
let lastId = 0;

export const filterChangesByInstance = (history: ObservedChange[], { namespace, name }: Address) =>
  history.filter((change) => change.namespace === namespace && change.name === name);

function hasSameContent(side: 'before' | 'after', a: Edit, b: Edit, otherSide = side): boolean {
  const firstBody = a[side];
  const secondBody = b[otherSide];
  if (firstBody?.uid !== secondBody?.uid) return false;
  return isEqual(firstBody && getContent(firstBody, a.part), secondBody && getContent(secondBody, b.part));
}

/** Replaces the history of `address` with `changes`, dropping those before the instance's last creation or deletion. */
function storeChanges(address: Address, changes: ObservedChange[]): void {
  const boundaryIndex = changes.findIndex(({ edits }) => edits.some(changesInstanceUid));
  const retained = changes
    .slice(0, boundaryIndex < 0 ? undefined : boundaryIndex + 1)
    .filter(({ edits }) => edits.length > 0);
  changeHistory.update((history) => {
    const old = filterChangesByInstance(history, address);
    return [...retained.slice(0, maxChangesPerInstance), ...history.filter((change) => !old.includes(change))].slice(
      0,
      maxTotalChanges,
    );
  });
}

export const changesInstanceUid = ({ part, before, after }: Edit) => part === 'gitlab' && before?.uid !== after?.uid;

function createChange({ namespace, name }: Address, own: boolean, edits: Edit[]): ObservedChange {
  return { namespace, name, own, edits, id: ++lastId, time: Date.now() };
}

/** An upgrade that this tab requested, with the digest of the version that it replaces. */
interface OwnUpgrade {
  digest?: string;
  to?: string;
}

/** Keyed by UID. A rollout returns no written objects, so an upgrade is matched when the stream reports it. */
export const ownUpgrades = new Map<string | undefined, OwnUpgrade>();

function claimUpgrade({ before, after }: Edit): boolean {
  const ownUpgrade = ownUpgrades.get(after?.uid);
  if (!ownUpgrade || ownUpgrade.digest !== before?.info.version?.digest) return false;
  if (ownUpgrade.to !== after?.info.version?.requested) return false;
  return ownUpgrades.delete(after?.uid);
}

/** Whether `edit` belongs to the same save or kubectl apply as `change`. */
function canGroupEdit(change: ObservedChange, edit: Edit): boolean {
  if (Date.now() - change.time >= groupingWindowMs) return false;
  if (change.edits.some(({ part }) => part === edit.part)) return false;
  return !change.own || change.edits.some(changesInstanceUid);
}

/** Records `edit` from the stream, unless it duplicates this tab's own save. */
export function recordObservedEdit(edit: Edit): void {
  const changes = filterChangesByInstance(changeHistory.get(), edit);
  const getObjectName = ({ before, after }: Edit) => (before ?? after)?.name;
  const isSameObject = (other: Edit) => other.part === edit.part && getObjectName(other) === getObjectName(edit);
  const previous = changes.find(({ edits }) => edits.some(isSameObject));
  const last = previous?.edits.find(isSameObject);
  if (last) {
    const isStale =
      last.after?.uid === edit.after?.uid && (edit.after?.generation ?? 0) < (last.after?.generation ?? 0);
    if (isStale || hasSameContent('after', last, edit)) return;
    // A stream that polls reports the tab's own save and a later edit as one.
    if (hasSameContent('before', last, edit) && last.after) edit = { ...edit, before: last.after };
    // An add-on that another client recreated is a different object, so deleting it would not undo the change.
    if (!last.after && !previous?.own) edit = { ...edit, before: last.before };
  }

  const [newest, ...older] = changes;
  if (claimUpgrade(edit)) {
    storeChanges(edit, [createChange(edit, true, [edit]), ...changes]);
  } else if (newest && canGroupEdit(newest, edit)) {
    storeChanges(edit, [{ ...newest, edits: [...newest.edits, edit] }, ...older]);
  } else {
    storeChanges(edit, [createChange(edit, false, [edit]), ...changes]);
  }
}

/** Records this tab's save, replacing the stream's edits that duplicate it. */
export function recordOwnSave(address: Address, edits: Edit[]): void {
  const effectiveEdits = edits.filter((edit) => !hasSameContent('before', edit, edit, 'after'));
  const changes = filterChangesByInstance(changeHistory.get(), address);
  const lastOwnIndex = changes.findIndex(({ own }) => own);
  const laterChanges = lastOwnIndex < 0 ? changes : changes.slice(0, lastOwnIndex);
  const observedEdits = laterChanges.flatMap(({ edits }) => edits);
  const duplicateEdits = effectiveEdits.map((edit) => {
    const partEdits = observedEdits.filter(({ part }) => part === edit.part);
    // The edit that produced the save's base, and any older one, is not a duplicate even if its content is equal.
    const found = partEdits.find(
      (observed) => hasSameContent('after', observed, edit) || hasSameContent('after', observed, edit, 'before'),
    );
    return found && hasSameContent('after', found, edit) ? found : undefined;
  });
  const otherChanges = changes.map((change) => ({
    ...change,
    edits: change.edits.filter((observed) => !duplicateEdits.includes(observed)),
  }));
  storeChanges(address, [createChange(address, true, effectiveEdits), ...otherChanges]);
}
