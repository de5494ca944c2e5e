import { getChild, isEqual, isObject, listKeys, type Json, type Path } from './value';

export interface Change {
  path: Path;
  before: Json;
  after: Json;
}

/** Lists the leaves that differ between `before` and `after`. An array is one leaf, as in the API server. */
export function diffValues(before: Json, after: Json, path: Path = []): Change[] {
  if (isEqual(before, after)) return [];
  const keys = listKeys(before, after);
  const areBothObjects = [before, after].every((side) => side === undefined || isObject(side));
  if (!areBothObjects || keys.length === 0) return [{ path, before, after }];
  return keys.flatMap((key) => diffValues(getChild(before, key), getChild(after, key), [...path, key]));
}
