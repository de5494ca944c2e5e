// Builds the inverse of a change, as a draft based on the state after it. The review rebases it onto the stored state.
import { partNames } from '../api/parts';
import type { Body, Part, Stored } from '../api/types';
import { diffValues } from '../json/diff';
import { setAtPath } from '../json/edit';
import { startsWith } from '../json/pointer';
import { getAtPath, isEqual, type Json, type Path } from '../json/value';
import type { Edit } from '../live/edits';
import { changesInstanceUid, type ObservedChange } from '../live/history';
import { createDraft, getContents, type Contents, type Draft } from './draft';
import { buildRestore, hasMask, listMaskedAnnotations } from './restore';

/** A field or part that an undo does not restore, and the reason. */
export interface UndoLimitation {
  kind: 'version' | 'masked-lost' | 'masked-preserved' | 'data' | 'replaced';
  path: Path;
}

export interface Undo {
  draft: Draft;
  limitations: UndoLimitation[];
  /** True if the undo restores the previously requested version. */
  restoresVersion: boolean;
  /** Whether the rebased draft `merged` changes the version although `canRestoreVersion` no longer allows it. */
  revertsVersionUnsafely: (merged: Draft) => boolean;
}

/** The spec paths of the version in the supported CRD releases. */
const versionPaths = [['version'], ['chart', 'version']];

/** Whether `path` is a chart value that selects GitLab's images, overriding the version that the Operator reports. */
const selectsImage = (path: Path) =>
  startsWith(path, ['chart', 'values', 'global', 'gitlabVersion']) ||
  (startsWith(path, ['chart', 'values', 'gitlab']) && path.at(-1) === 'tag');

const hasSameVersion = (a: Json, b: Json) =>
  versionPaths.every((path) => isEqual(getAtPath(a, path), getAtPath(b, path)));

/** Whether the version requested in `before` is at least the running version and any started migration's target. */
export function canRestoreVersion(before: Body, after: Body, current: Body): boolean {
  const { version, health, reconciled } = current.info;
  const previousVersion = before.info.version?.requested;
  if (!previousVersion || !version) return false;
  if (version.digest !== after.info.version?.digest) return false;
  if (previousVersion !== version.running && !version.upgrades.includes(previousVersion)) return false;
  if (!health.target) return !version.follows || reconciled === 'current';
  // The Operator rejects an unavailable version, such as a mistyped one, before it runs any upgrade step.
  if (reconciled !== 'current') return false;
  if (health.state !== 'failed') return false;
  if (health.steps) return false;
  return !version.upgrades.includes(health.target);
}

/** Whether `stored` still has a value for each mask in `value`. A list item matches only if it is unchanged. */
function hasStoredValue(value: Json, stored: Json): boolean {
  if (!Array.isArray(value)) return isEqual(value, stored);
  return value.filter(hasMask).every((item) => Array.isArray(stored) && stored.some((other) => isEqual(item, other)));
}

/** Whether the stored part still has the UID that it had after the edit, or is still absent. */
function isRevertible({ part, before, after }: Edit, { bodies, unavailable }: Stored): boolean {
  const replaced = before && after && before.uid !== after.uid;
  return !replaced && !unavailable[part] && bodies[part]?.uid === after?.uid;
}

/** Builds the inverse of `change`. Returns undefined if all of its parts have since been deleted or replaced. */
export function buildUndo(change: ObservedChange, stored: Stored): Undo | undefined {
  const revertibleEdits = change.edits.filter((edit) => isRevertible(edit, stored));
  if (revertibleEdits.length === 0) return undefined;
  if (change.edits.some(changesInstanceUid)) return undefined;

  const getBodies = (side: 'before' | 'after') => ({
    ...stored.bodies,
    ...Object.fromEntries(revertibleEdits.map((edit) => [edit.part, edit[side]])),
  });
  const contentsAfter = getContents(getBodies('after'));
  const currentContents = getContents(stored.bodies);
  let edits: Contents = getContents(getBodies('before'));
  let restoresVersion = false;
  const limitations = change.edits
    .filter((edit) => !revertibleEdits.includes(edit))
    .map(({ part }): UndoLimitation => ({ kind: 'replaced', path: [part] }));

  function excludeFromUndo(kind: UndoLimitation['kind'], path: Path, source: Contents) {
    const [part, ...rest] = path as [Part, ...Path];
    edits = { ...edits, [part]: setAtPath(edits[part], rest, getAtPath(source, path), undefined) ?? {} };
    limitations.push({ kind, path });
  }

  for (const { part, before, after } of revertibleEdits) {
    if (before && !after) {
      limitations.push({ kind: 'data', path: [part] });
      for (const key of listMaskedAnnotations(before)) {
        limitations.push({ kind: 'masked-lost', path: [part, 'annotations', key] });
      }
    }
    const current = stored.bodies[part];
    if (before && after && current) {
      // Only an instance reports its running version, so an add-on's version is never restored.
      const canRestore = part === 'gitlab' && canRestoreVersion(before, after, current);
      for (const versionPath of versionPaths) {
        if (isEqual(getAtPath(before, versionPath), getAtPath(after, versionPath))) continue;
        if (canRestore) restoresVersion = true;
        else excludeFromUndo('version', [part, ...versionPath], contentsAfter);
      }
      for (const { path } of diffValues(contentsAfter[part], edits[part])) {
        if (selectsImage(path)) excludeFromUndo('version', [part, ...path], contentsAfter);
      }
    }
    // Bridge never writes a password, and changing one increments the generation.
    const mayHaveSetPassword = !change.own && before?.generation !== after?.generation;
    for (const { path, after: value } of diffValues(undefined, edits[part], [part])) {
      if (!hasMask([path, value])) continue;
      if (!hasStoredValue(value, getAtPath(currentContents, path)))
        excludeFromUndo('masked-lost', path, currentContents);
      else if (mayHaveSetPassword) limitations.push({ kind: 'masked-preserved', path });
    }
  }

  function revertsVersionUnsafely({ base, edits }: Draft): boolean {
    const { before, after } = revertibleEdits.find(({ part }) => part === 'gitlab') ?? {};
    if (!before || !after) return false;
    if (!base.gitlab) return false;
    return !hasSameVersion(edits.gitlab, base.gitlab) && !canRestoreVersion(before, after, base.gitlab);
  }
  const restore = buildRestore({ base: getBodies('before') }, getBodies('after'));
  return {
    draft: { ...createDraft(change, getBodies('after')), edits, restore },
    limitations,
    restoresVersion,
    revertsVersionUnsafely,
  };
}

/** Returns the reason why Undo is disabled if the instance or a changed add-on is being deleted. */
export function getUndoDisabledReason({ edits }: ObservedChange, { bodies }: Stored): string | undefined {
  const deletingPart = (['gitlab', ...edits.map(({ part }) => part)] as const).find(
    (part) => bodies[part]?.info.deletingSince,
  );
  return (
    deletingPart && `${deletingPart === 'gitlab' ? 'The instance' : partNames[deletingPart].title} is being deleted.`
  );
}
