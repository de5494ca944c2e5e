import { buildObject, getChild, isEmpty, isObject, setKey, type Json, type Path } from './value';

/**
 * Sets `value` at `path`, or clears it with undefined. Clearing also removes parent objects that become empty, but
 * preserves an empty value in `stored` (W3). A cleared array item stays undefined until `compactValue`.
 */
export function setAtPath(current: Json, path: Path, value: Json, stored: Json): Json {
  const [key, ...compacted] = path;
  if (key === undefined) return value === undefined ? getClearedValue(stored) : value;

  const changed = setAtPath(getChild(current, key), compacted, value, getChild(stored, key));
  if (Array.isArray(current)) return current.map((item, i) => (i === Number(key) ? changed : item));
  const object = setKey(current, key, changed);
  return isEmpty(object) ? getClearedValue(stored) : object;
}

function getClearedValue(stored: Json): Json {
  return isEmpty(stored) ? stored : undefined;
}

/** Removes undefined array items, and the containers that become empty. Without any, it returns `value` itself. */
export function compactValue(value: Json, stored?: Json): Json {
  if (!Array.isArray(value) && !isObject(value)) return value;

  const entries = Object.entries(value);
  const compactedEntries = entries.map(([key, item]) => [key, compactValue(item, getChild(stored, key))] as const);
  if (compactedEntries.every(([, item], i) => item !== undefined && item === entries[i]?.[1])) return value;

  const compacted = Array.isArray(value)
    ? compactedEntries.map(([, item]) => item).filter((item) => item !== undefined)
    : buildObject(compactedEntries);
  return isEmpty(compacted) ? getClearedValue(stored) : compacted;
}
