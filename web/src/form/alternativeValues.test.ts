import { expect, test } from 'vitest';
import document from '../../../schema/openapi.json';
import { buildEditableSchemas } from '../api/schema';
import type { Json, JsonObject } from '../json/value';
import { applyAlternative, findSelectedAlternative, listAlternatives } from './alternativeValues';
import type { Alternative } from './hints';
import { getChildField, getRootField, type FieldSpec } from './spec';

const schemas = buildEditableSchemas(document.components.schemas);
const version = getChildField(getRootField('gitlab', schemas), 'version');
const networking = getChildField(getRootField('gitlab', schemas), 'networking');
const certManager = { issuerRef: { name: 'ca' } };

test.each<[string, FieldSpec, Json]>([
  ['Exact version', version, undefined],
  ['Exact version', version, { version: '10.2.0' }],
  ['From a ConfigMap', version, { type: 'Static', versionRef: { name: 'v' } }],
  ['Latest patch', version, { type: 'Patch' }],
  ['Previous release', version, { type: 'Previous', major: 10 }],
  ['No Gateway API', networking, { certManager }],
  ['Envoy Gateway', networking, { envoyGatewayController: {} }],
  ['Existing Gateway', networking, { gateway: { name: 'shared' } }],
])('a value is recognized as “%s”', (label, field, value) => {
  expect(findSelectedAlternative(field, value)?.label).toBe(label);
});

test.each<[string, FieldSpec, Json, JsonObject, Json]>([
  ['Latest release', version, { type: 'Static', version: '10.2.0' }, {}, { type: 'Latest' }],
  ['Exact version', version, { type: 'Latest' }, { version: '10.2.0' }, { type: 'Static', version: '10.2.0' }],
  [
    'Envoy Gateway',
    networking,
    { gateway: { name: 'a' }, certManager },
    {},
    { envoyGatewayController: {}, certManager },
  ],
  ['No Gateway API', networking, { gateway: { name: 'a' } }, {}, undefined],
  ['Existing Gateway', networking, { gatewayClass: { name: 'a' } }, {}, { gateway: {} }],
  ['Latest patch', version, { type: 'Latest' }, {}, { type: 'Patch', minor: '' }],
])(
  'choosing “%s” removes the other alternative and preserves the shared fields',
  (label, field, stored, previousValues, expected) => {
    const option = listAlternatives(field).find((option) => option.label === label) as Alternative;
    expect(applyAlternative(field, stored, option, previousValues, stored)).toStrictEqual(expected);
  },
);

test('the alternatives follow the cluster’s schema', () => {
  const schema = { properties: { type: { enum: ['Static', 'Nightly'] }, version: {} } };
  expect(listAlternatives({ ...version, schema }).map(({ label }) => label)).toEqual(['Exact version', 'Nightly']);
});
