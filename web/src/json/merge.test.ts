import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { arbitraryObject, propertyTestOptions } from './arbitrary';
import { diffValues } from './diff';
import { mergeValues, type Side } from './merge';
import { startsWith, toPointer } from './pointer';
import { getAtPath, isEqual, isObject, type Json } from './value';

function assertMergeProperty(check: (base: Json, local: Json, remote: Json) => void) {
  return fc.assert(fc.property(arbitraryObject, arbitraryObject, arbitraryObject, check), propertyTestOptions);
}

function mergeWithResolution(base: Json, local: Json, remote: Json, side: Side) {
  const resolutions = mergeValues(base, local, remote).conflicts.map(({ path }) => [toPointer(path), side] as const);
  return mergeValues(base, local, remote, Object.fromEntries(resolutions)).merged;
}

describe('merge', () => {
  test('keeps separate changes, removals included', () => {
    expect(
      mergeValues({ a: 1, b: { c: 1, d: 1 } }, { a: 2, b: { d: 1 } }, { a: 1, b: { c: 1, d: 2 }, e: 3 }),
    ).toStrictEqual({
      merged: { a: 2, b: { d: 2 }, e: 3 },
      conflicts: [],
    });
  });

  test('merges a group that both sides added', () => {
    expect(mergeValues({}, { g: { a: 1 } }, { g: { b: 2 } }).merged).toEqual({ g: { a: 1, b: 2 } });
  });

  test.each<[string, Json, Json, Json]>([
    ['the last key removed, and another added', undefined, { x: 1, y: 1 }, { y: 1 }],
    ['the last key replaced, and removed', { y: 1 }, undefined, { y: 1 }],
  ])('merges %s', (_, local, remote, expectedGroup) => {
    expect(mergeValues({ g: { x: 1 } }, { g: local }, { g: remote })).toEqual({
      merged: { g: expectedGroup },
      conflicts: [],
    });
  });

  test('drops a group of which each side removed a part', () => {
    expect(mergeValues({ g: { x: 1, y: 1 } }, { g: { x: 1 } }, { g: { y: 1 } }).merged).toStrictEqual({});
  });

  test.each<[string, Json, Json, Json]>([
    ['two values', 1, 2, 3],
    ['a removal and an edit', 1, undefined, 2],
    ['two edits of a list', [1], [1, 2], [0, 1]],
    ['null and a removal', 1, null, undefined],
  ])('reports %s as a conflict', (_, base, local, remote) => {
    expect(mergeValues({ a: base }, { a: local }, { a: remote }).conflicts).toEqual([{ path: ['a'], local, remote }]);
  });

  test('takes the changed side when only one changed, and the same change once', async () => {
    await assertMergeProperty((base, changed) => {
      for (const [local, remote] of [
        [changed, base],
        [base, changed],
        [changed, changed],
      ]) {
        expect(mergeValues(base, local, remote)).toEqual({ merged: changed, conflicts: [] });
      }
    });
  });

  test('is symmetric in local and remote', async () => {
    await assertMergeProperty((base, local, remote) => {
      expect(
        isEqual(mergeWithResolution(base, local, remote, 'local'), mergeWithResolution(base, remote, local, 'remote')),
      ).toBe(true);
    });
  });

  test('loses no change of either side without reporting a conflict over it', async () => {
    await assertMergeProperty((base, local, remote) => {
      const { merged, conflicts } = mergeValues(base, local, remote);
      for (const { path, after } of [...diffValues(base, local), ...diffValues(base, remote)]) {
        if (conflicts.some((conflict) => startsWith(path, conflict.path))) continue;
        // A group that one side added may have gained the other's keys.
        if (isObject(after)) expect(getAtPath(merged, path)).toMatchObject(after);
        else expect(getAtPath(merged, path)).toEqual(after);
      }
    });
  });

  test('returns only values from local or remote', async () => {
    await assertMergeProperty((base, local, remote) => {
      for (const { path, after } of diffValues(undefined, mergeValues(base, local, remote).merged)) {
        if (isObject(after)) expect([local, remote].some((side) => isObject(getAtPath(side, path)))).toBe(true);
        else expect([getAtPath(local, path), getAtPath(remote, path)]).toContainEqual(after);
      }
    });
  });

  test('resolves each conflict to the selected side', async () => {
    await assertMergeProperty((base, local, remote) => {
      for (const conflict of mergeValues(base, local, remote).conflicts) {
        expect(getAtPath(mergeWithResolution(base, local, remote, 'local'), conflict.path)).toEqual(conflict.local);
        expect(getAtPath(mergeWithResolution(base, local, remote, 'remote'), conflict.path)).toEqual(conflict.remote);
      }
    });
  });
});
