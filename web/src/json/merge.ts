import { toPointer } from './pointer';
import {
  buildObject,
  getChild,
  isEmpty,
  isEqual,
  isObject,
  listKeys,
  type Json,
  type JsonObject,
  type Path,
} from './value';

export type Side = 'local' | 'remote';

/** The side chosen for each conflict, by JSON pointer. */
export type Resolutions = Readonly<Record<string, Side>>;

export interface Conflict {
  path: Path;
  local: Json;
  remote: Json;
}

/** Returns the keys of the object at `path` that must all be taken from the same side. */
export type CoupledKeysGetter = (path: Path, local: Json, remote: Json) => string[] | 'all';

/**
 * A three-way merge. Objects merge by key, and a removed object counts as the removal of all its keys. Any other value
 * that both sides changed differently is a conflict, arrays included. An unresolved conflict takes `local`.
 */
export function mergeValues(
  base: Json,
  local: Json,
  remote: Json,
  resolutions: Resolutions = {},
  getCoupledKeys: CoupledKeysGetter = () => [],
) {
  const conflicts: Conflict[] = [];

  function mergeAtomically(base: Json, local: Json, remote: Json, path: Path): Json {
    if (isEqual(base, remote) || isEqual(local, remote)) return local;
    if (isEqual(base, local)) return remote;
    conflicts.push({ path, local, remote });
    return resolutions[toPointer(path)] === 'remote' ? remote : local;
  }

  function mergeRecursively(base: Json, local: Json, remote: Json, path: Path): Json {
    const isBranch = (side: Json) => isObject(side) || (side === undefined && listKeys(base).length > 0);
    if (!isBranch(local) || !isBranch(remote)) return mergeAtomically(base, local, remote, path);
    if (isEqual(base, remote) || isEqual(local, remote)) return local;
    if (isEqual(base, local)) return remote;
    const baseObject = isObject(base) ? base : {};
    const coupledKeys = getCoupledKeys(path, local, remote);
    if (coupledKeys === 'all') return mergeAtomically(base, local, remote, path);
    const pickCoupledValues = (side: Json) =>
      omitIfEmpty(buildObject(coupledKeys.map((key) => [key, getChild(side, key)])));
    const coupledValues = mergeAtomically(
      pickCoupledValues(baseObject),
      pickCoupledValues(local),
      pickCoupledValues(remote),
      path,
    );
    const mergeKey = (key: string) =>
      coupledKeys.includes(key)
        ? getChild(coupledValues, key)
        : mergeRecursively(getChild(baseObject, key), getChild(local, key), getChild(remote, key), [...path, key]);
    return omitIfEmpty(buildObject(listKeys(local, remote).map((key) => [key, mergeKey(key)])));
  }

  return { merged: mergeRecursively(base, local, remote, []) ?? {}, conflicts };
}

const omitIfEmpty = (object: JsonObject) => (isEmpty(object) ? undefined : object);
