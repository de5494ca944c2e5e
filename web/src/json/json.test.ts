import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { arbitraryObject, propertyTestOptions } from './arbitrary';
import { diffValues } from './diff';
import { compactValue, setAtPath } from './edit';
import { formatDottedPath, fromPointer, toPointer } from './pointer';
import { formatDisplayValue, parseJson, toJson } from './text';
import { getAtPath, isEqual, type Json } from './value';

describe('text', () => {
  test('preserves large integers, and strings that look like numbers', () => {
    const text = '{"big":9007199254740993,"list":[-9223372036854775808],"plain":2000000,"s":"1e3","f":0.1}';
    expect(toJson(parseJson(text))).toBe(text);
  });

  test('round-trips any value', async () => {
    await fc.assert(
      fc.property(arbitraryObject, (value) => isEqual(parseJson(toJson(value)), value)),
      propertyTestOptions,
    );
  });

  test('quotes a string that could be read as another type', () => {
    expect(['a.b', '10.2.0', '14.10', 'true', '', 14.1, true].map(formatDisplayValue)).toEqual([
      'a.b',
      '10.2.0',
      '"14.10"',
      '"true"',
      '""',
      '14.1',
      'true',
    ]);
  });
});

describe('pointers', () => {
  test('round-trip any key', async () => {
    const key = fc.string({ unit: fc.constantFrom('~', '/', '0', '1', '.') });
    await fc.assert(
      fc.property(fc.array(key), (path) => isEqual([...fromPointer(toPointer(path))], path)),
      propertyTestOptions,
    );
  });

  test('quote a key with special characters in dotted notation', () => {
    expect(formatDottedPath(['annotations', 'prometheus.io/scrape', 'x'])).toBe(
      'annotations["prometheus.io/scrape"].x',
    );
  });
});

describe('diff', () => {
  test('lists leaves, and treats an array or an empty object as one leaf', () => {
    expect(diffValues({ same: 1, a: { b: 1 }, list: [1] }, { same: 1, list: [1, 2], empty: {} })).toEqual([
      { path: ['a', 'b'], before: 1, after: undefined },
      { path: ['list'], before: [1], after: [1, 2] },
      { path: ['empty'], before: undefined, after: {} },
    ]);
  });

  test('is empty exactly for equal values, and reports the actual values of both sides', async () => {
    const property = fc.property(arbitraryObject, arbitraryObject, (a, b) => {
      expect(diffValues(a, b).length === 0).toBe(isEqual(a, b));
      for (const { path, before, after } of diffValues(a, b))
        expect([getAtPath(a, path), getAtPath(b, path)]).toEqual([before, after]);
    });
    await fc.assert(property, propertyTestOptions);
  });
});

describe('editing', () => {
  test.each<Json>([
    { k: 1 },
    { k: 1, a: {} },
    { a: null },
    { a: { b: {} } },
    { a: { b: { c: '' } } },
    { a: { b: { c: null } } },
  ])('filling a field and clearing it restores %j', (stored) => {
    const filled = setAtPath(stored, ['a', 'b', 'c'], 'text', stored);
    expect(getAtPath(filled, ['a', 'b', 'c'])).toBe('text');
    expect(setAtPath(filled, ['a', 'b', 'c'], undefined, stored)).toStrictEqual(stored);
  });

  test('clearing a stored field removes the groups that it empties', () => {
    const stored = { k: 1, a: { b: { c: 'text' } } };
    expect(setAtPath(stored, ['a', 'b', 'c'], undefined, stored)).toStrictEqual({ k: 1 });
  });

  test('a cleared list item is a blank row until the value is compacted', () => {
    const cleared = setAtPath({ k: 1, a: { list: [{ name: 'x' }] } }, ['a', 'list', '0', 'name'], undefined, undefined);
    expect(cleared).toStrictEqual({ k: 1, a: { list: [undefined] } });
    expect(compactValue(cleared)).toStrictEqual({ k: 1 });
  });

  test('compacting returns stored values unchanged, including empty ones', async () => {
    await fc.assert(
      fc.property(arbitraryObject, (value) => compactValue(value) === value),
      propertyTestOptions,
    );
  });
});
