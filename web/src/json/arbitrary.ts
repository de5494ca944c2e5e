// Random JSON for the property tests. It has few keys and values, so that both sides often change the same path.
import * as fc from 'fast-check';
import type { Json, JsonObject } from './value';

export const propertyTestOptions = { seed: 1, numRuns: 500 };

const key = fc.constantFrom('a', 'b', 'c', 'x.y/z~', 'constructor');
const leaf = fc.constantFrom<Json>(null, true, false, 0, 1.5, 9007199254740993n, '', 'on', '1e3');

function buildObjectArbitrary(depth: number): fc.Arbitrary<JsonObject> {
  const value = depth === 0 ? leaf : fc.oneof(leaf, fc.array(leaf, { maxLength: 2 }), buildObjectArbitrary(depth - 1));
  return fc.dictionary(key, value, { maxKeys: 3, noNullPrototype: true });
}

export const arbitraryObject = buildObjectArbitrary(2);
