import { parts } from '../api/parts';
import type { Body, ByPart, Part, Stored } from '../api/types';
import { diffValues, type Change } from '../json/diff';
import { mergeValues, type Conflict, type CoupledKeysGetter, type Resolutions } from '../json/merge';
import { getAtPath, isEqual } from '../json/value';
import { getCompactedEdits, getContents, type Contents, type Draft } from './draft';
import { buildRestore } from './restore';

export interface RebaseResult {
  draft: Draft;
  /** The remote changes since `draft.base` was read. */
  incoming: Change[];
  conflicts: Conflict[];
  /** Parts that were deleted, or recreated with a new UID. */
  replaced: Part[];
}

/** Returns the stored parts. An unreadable add-on keeps its `draft.base` value, and never counts as deleted (W10). */
function getCurrentBodies(draft: Draft, stored: Stored): ByPart<Body> {
  return Object.fromEntries(parts.map((part) => [part, (stored.unavailable[part] ? draft.base : stored.bodies)[part]]));
}

/**
 * Lists the remote changes to specs and labels, ignoring status, links and generation (W6). A change that the draft
 * also makes is omitted, because it may come from the user's own save whose response was lost.
 */
export function listIncomingChanges(draft: Draft, stored: Stored): Change[] {
  const local = getCompactedEdits(draft);
  const changes = diffValues(getContents(draft.base), getContents(getCurrentBodies(draft, stored)));
  return changes.filter(({ path, after }) => !isEqual(getAtPath(local, path), after));
}

/** Rebases `draft` onto `stored` with a three-way merge of the local and remote changes. */
export function rebaseDraft(
  draft: Draft,
  stored: Stored,
  resolutions?: Resolutions,
  getCoupledKeys?: CoupledKeysGetter,
): RebaseResult {
  const base = getCurrentBodies(draft, stored);
  const before = getContents(draft.base);
  const local = getCompactedEdits(draft);
  const remote = getContents(base);
  // A part that one side deletes is merged atomically, so it causes at most one conflict.
  const getPartCoupledKeys: CoupledKeysGetter = (path, local, remote) => {
    if (path.length > 1) return getCoupledKeys?.(path, local, remote) ?? [];
    return local && remote ? [] : 'all';
  };
  // A draft always has a `gitlab` part, so a deleted instance is recreated from the local contents.
  const { merged, conflicts } = mergeValues(
    before,
    local,
    { gitlab: local.gitlab, ...remote },
    resolutions,
    getPartCoupledKeys,
  );
  return {
    draft: { ...draft, base, edits: { gitlab: {}, ...(merged as Contents) }, restore: buildRestore(draft, base) },
    incoming: base.gitlab ? listIncomingChanges(draft, stored) : [],
    conflicts,
    // A deleted add-on is not reported if the draft also deletes it.
    replaced: parts.filter(
      (part) => draft.base[part] && draft.base[part].uid !== base[part]?.uid && (base[part] ?? local[part]),
    ),
  };
}
