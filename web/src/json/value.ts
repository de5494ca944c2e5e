/** A JSON value. An integer outside the safe range is a bigint, and undefined means absent. */
export type Json = undefined | null | boolean | number | bigint | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export type Path = readonly string[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Reads own keys only, because users' keys include names such as "constructor". */
export function getChild(value: Json, key: string): Json {
  if (Array.isArray(value)) return value[Number(key)];
  return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

export function getAtPath(value: Json, path: Path): Json {
  return path.reduce(getChild, value);
}

export function getStringAtPath(value: Json, ...path: Path): string | undefined {
  const found = getAtPath(value, path);
  return typeof found === 'string' ? found : undefined;
}

export function listKeys(...values: Json[]): string[] {
  return [...new Set(values.flatMap((value) => (isObject(value) ? Object.keys(value) : [])))];
}

/** Builds an object from `entries`, omitting undefined values. */
export function buildObject(entries: (readonly [string, Json])[]): JsonObject {
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export function setKey(object: Json, key: string, value: Json): JsonObject {
  return buildObject(Object.entries({ ...(isObject(object) ? object : {}), [key]: value }));
}

export function omitKeys(object: JsonObject, keys: readonly string[]): JsonObject {
  return buildObject(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

export function isEqual(a: Json, b: Json): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => isEqual(item, b[i]));
  return isObject(a) && isObject(b) && listKeys(a, b).every((key) => isEqual(getChild(a, key), getChild(b, key)));
}

export function isEmpty(value: Json): boolean {
  if (value === undefined || value === null || value === '') return true;
  return typeof value === 'object' && Object.keys(value).length === 0;
}
