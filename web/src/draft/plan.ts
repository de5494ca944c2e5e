import { partByKind, parts } from '../api/parts';
import type { Action, Part } from '../api/types';
import { diffValues, type Change } from '../json/diff';
import { buildObject, isEmpty, isEqual, type Json, type JsonObject } from '../json/value';
import { getCompactedEdits, getContents, type Draft } from './draft';

export interface Write {
  part: Part;
  action: Action;
  changes: Change[];
}

function getAction(before: JsonObject | undefined, after: JsonObject | undefined): Action {
  if (!after) return 'delete';
  return before ? 'replace' : 'create';
}

/** Lists the parts that a save changes, for display. The server decides the order of the writes. */
export function planWrites(draft: Draft): Write[] {
  const before = getContents(draft.base);
  const after = getCompactedEdits(draft);
  return parts
    .filter((part) => part === draft.unfinished || !isEqual(before[part], after[part]))
    .map((part) => ({
      part,
      action: getAction(before[part], after[part]),
      changes: diffValues(before[part] ?? {}, after[part] ?? {}, [part]),
    }));
}

/** The result of `planWrites`, without the deletions that were accepted and only wait for finalizers. */
export function listPendingWrites(draft: Draft): Write[] {
  const isDeleted = (part: Part) =>
    draft.saved?.some(({ action, kind }) => action === 'delete' && partByKind[kind] === part);
  return planWrites(draft).filter(({ part, action }) => action !== 'delete' || !isDeleted(part));
}

/** Builds the request body of `part`, with the uid, generation and labelsVersion for optimistic concurrency. */
function buildPartBody(draft: Draft, part: Part): JsonObject {
  const content = getCompactedEdits(draft)[part];
  const stored = draft.base[part];
  if (!stored) return part === 'gitlab' ? { name: draft.name || undefined, ...content } : { ...content };

  const { name, uid, generation, labelsVersion } = stored;
  // A body without `labels` preserves the stored labels, so removing the last one requires `labels: {}`.
  const labels = getContents(draft.base)[part]?.labels && {};
  return buildObject(Object.entries({ name, uid, generation, labelsVersion, labels, ...content }));
}

/** The body of a preview or an apply. An add-on that does not change is left out, and one to delete is null. */
export function buildRequestBody(draft: Draft): JsonObject {
  const writes = planWrites(draft);
  const bodies = buildObject(
    writes.map(({ part, action }) => [part, action === 'delete' ? null : buildPartBody(draft, part)]),
  );
  const collectByAction = (action: Action, getValue: (part: Part) => Json) => {
    const values = buildObject(
      writes.filter((write) => write.action === action).map(({ part }) => [part, getValue(part)]),
    );
    return isEmpty(values) ? undefined : values;
  };
  const options = {
    uids: collectByAction('delete', (part) => draft.base[part]?.uid),
    preconditions: collectByAction('delete', (part) => {
      const { generation, labelsVersion }: JsonObject = draft.base[part] ?? {};
      return buildObject(Object.entries({ generation, labelsVersion }));
    }),
    restore: collectByAction('create', (part) => draft.restore?.[part]),
  };
  return { gitlab: buildPartBody(draft, 'gitlab'), ...bodies, ...buildObject(Object.entries(options)) };
}
