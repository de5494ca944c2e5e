import type { Schemas } from '../api/schema';
import type { CoupledKeysGetter } from '../json/merge';
import { findSelectedAlternative, listAlternativeKeys, listAlternatives } from './alternativeValues';
import { getFieldAtPath } from './spec';

/**
 * Returns a function that lists the keys to merge atomically, because a per-field merge could give an invalid group.
 */
export function createCoupledKeysGetter(schemas: Schemas): CoupledKeysGetter {
  return (path, local, remote) => {
    const field = getFieldAtPath(path, schemas);
    // If one side removed a group that has required fields or a tag, a partial merge of it would be invalid.
    const removed = local === undefined || remote === undefined;
    if (removed && (field.hint.tagField ?? field.schema?.required?.length)) return 'all';
    if (findSelectedAlternative(field, local)?.label === findSelectedAlternative(field, remote)?.label) return [];
    return [field.hint.tagField ?? '', ...listAlternativeKeys(listAlternatives(field))];
  };
}
