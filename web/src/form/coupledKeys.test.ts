import { expect, test } from 'vitest';
import document from '../../../schema/openapi.json';
import { buildEditableSchemas } from '../api/schema';
import { mergeValues } from '../json/merge';
import type { Json } from '../json/value';
import { createCoupledKeysGetter } from './coupledKeys';

const getCoupledKeys = createCoupledKeysGetter(buildEditableSchemas(document.components.schemas));
const gateway = { name: 'a' };
const gatewayClass = { name: 'b' };
const certManager = { issuerRef: { name: 'c' } };
const exact = { type: 'Static', version: '10.2.0' };

test.each<{ name: string; key: string; sides: [Json, Json, Json]; hasConflict: boolean; merged: Json }>([
  {
    name: 'two alternatives, and a field that they share',
    key: 'networking',
    sides: [undefined, { gateway }, { gatewayClass, certManager }],
    hasConflict: true,
    merged: { gateway, certManager },
  },
  {
    name: 'an alternative, and only a shared field',
    key: 'networking',
    sides: [{ gateway }, { gatewayClass }, { gateway, certManager }],
    hasConflict: false,
    merged: { gatewayClass, certManager },
  },
  {
    name: 'two fields of one alternative',
    key: 'networking',
    sides: [{ gateway }, { gateway: { name: 'z' } }, { gateway: { ...gateway, namespace: 'n' } }],
    hasConflict: false,
    merged: { gateway: { name: 'z', namespace: 'n' } },
  },
  {
    name: 'a channel and a ConfigMap',
    key: 'version',
    sides: [exact, { type: 'Latest' }, { type: 'Static', versionRef: { name: 'v', key: 'k' } }],
    hasConflict: true,
    merged: { type: 'Latest' },
  },
  {
    name: 'a removed group, and a field added to it',
    key: 'redis',
    sides: [{ host: 'r' }, undefined, { host: 'r', port: 1 }],
    hasConflict: true,
    merged: undefined,
  },
  {
    name: 'the last label removed, and another added',
    key: 'labels',
    sides: [{ a: '1' }, undefined, { a: '1', b: '2' }],
    hasConflict: false,
    merged: { b: '2' },
  },
])('merging $name', ({ key, sides, hasConflict, merged }) => {
  const [base, local, remote] = sides.map((side) => ({ gitlab: { domain: 'a.io', [key]: side } }));
  const result = mergeValues(base, local, remote, {}, (path, ...sides) =>
    path.length > 1 ? getCoupledKeys(path, ...sides) : [],
  );
  expect(result.conflicts.map(({ path }) => path)).toEqual(hasConflict ? [['gitlab', key]] : []);
  expect(result.merged).toEqual({ gitlab: { domain: 'a.io', [key]: merged } });
});
