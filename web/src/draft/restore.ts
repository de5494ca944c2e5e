// The name and annotations of a deleted add-on, which a draft sends when it creates that add-on again.
import { addons } from '../api/parts';
import type { Body, ByPart } from '../api/types';
import { toJson } from '../json/text';
import { buildObject, getAtPath, isObject, type JsonObject } from '../json/value';
import type { Draft } from './draft';

export const hasMask = (value: unknown) => toJson(value).includes('<hidden-by-bridge');

function listAnnotations(body: Body) {
  const annotations = getAtPath(body, ['info', 'annotations']);
  return isObject(annotations) ? Object.entries(annotations) : [];
}

/** The keys of the annotations that cannot be restored, because the browser has only their masks. */
export function listMaskedAnnotations(body: Body): string[] {
  return listAnnotations(body)
    .filter(hasMask)
    .map(([key]) => key);
}

/** `draft.restore`, with the metadata of each add-on that `draft.base` has and `nextBase` lacks. */
export function buildRestore(draft: Pick<Draft, 'base' | 'restore'>, nextBase: ByPart<Body>): Draft['restore'] {
  let { restore } = draft;
  for (const addon of addons) {
    const deleted = draft.base[addon];
    if (!deleted || nextBase[addon]) continue;
    const annotations = buildObject(listAnnotations(deleted).filter((entry) => !hasMask(entry)));
    restore = { ...restore, [addon]: { name: deleted.name, annotations } satisfies JsonObject };
  }
  return restore;
}
