// The worker's cache of each object's last state, used to distinguish spec and label edits from status updates.
import { getContent } from '../api/content';
import type { Address, Body, Part } from '../api/types';
import { isEqual } from '../json/value';
import { getInstanceName } from './summary';

/** A change of one part's spec or labels. `before` is unset for a creation, `after` for a deletion. */
export interface Edit extends Address {
  part: Part;
  before?: Body;
  after?: Body;
}

/** About 4,000 typical objects. The least recently updated ones are evicted first. */
const maxCacheCharacters = 16_000_000;

export type EditDetector = ReturnType<typeof createEditDetector>;

export function createEditDetector(capacity = maxCacheCharacters) {
  const cache = new Map<string, { body: Body; size: number }>();
  /** The keys of all existing objects, cached or not, so that an evicted object is not reported as created. */
  const existingKeys = new Set<string>();
  let cacheSize = 0;
  const getCacheKey = (part: Part, { namespace = '', name = '' }: Body) => `${part}/${namespace}/${name}`;

  function evictEntry(key: string): Body | undefined {
    const entry = cache.get(key);
    cache.delete(key);
    cacheSize -= entry?.size ?? 0;
    return entry?.body;
  }

  /** Evicts the least recently updated entries until `cacheSize` is at most 90% of `capacity`. */
  function evictOldestEntries(): void {
    for (const key of cache.keys()) {
      evictEntry(key);
      if (cacheSize <= 0.9 * capacity) return;
    }
  }

  const buildEdits = (part: Part, body: Body, before?: Body, after?: Body): Edit[] => [
    { part, namespace: body.namespace ?? '', name: getInstanceName(part, body), before, after },
  ];

  /** `size` is the length of the object's JSON. */
  function recordChange(part: Part, body: Body, size: number): Edit[] {
    const key = getCacheKey(part, body);
    const before = evictEntry(key);
    const isNew = !existingKeys.has(key);
    existingKeys.add(key);
    cache.set(key, { body, size });
    cacheSize += size;
    if (cacheSize > capacity) evictOldestEntries();

    if (isNew) return buildEdits(part, body, undefined, body);
    if (!before) return [];
    const isUnchanged = before.uid === body.uid && isEqual(getContent(before, part), getContent(body, part));
    return isUnchanged ? [] : buildEdits(part, body, before, body);
  }

  function recordDeletion(part: Part, body: Body): Edit[] {
    evictEntry(getCacheKey(part, body));
    existingKeys.delete(getCacheKey(part, body));
    return buildEdits(part, body, body);
  }

  /**
   * An object added to or missing from a snapshot may reflect a permission change, so it is not reported as an edit.
   */
  function recordSnapshot(part: Part, bodies: Body[], size: number): Edit[] {
    const keys = new Set(bodies.map((body) => getCacheKey(part, body)));
    for (const key of existingKeys) {
      if (!key.startsWith(`${part}/`) || keys.has(key)) continue;
      evictEntry(key);
      existingKeys.delete(key);
    }
    return bodies.flatMap((body) => recordChange(part, body, size / bodies.length)).filter(({ before }) => before);
  }
  return { recordChange, recordDeletion, recordSnapshot };
}
