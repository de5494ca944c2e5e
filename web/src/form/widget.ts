import { getSchemaType } from '../api/schema';
import { isObject, type Json } from '../json/value';
import type { FieldSpec } from './spec';

export type Widget =
  'text' | 'number' | 'select' | 'switch' | 'secret' | 'component' | 'group' | 'list' | 'map' | 'yaml';

function getSchemaWidget({ schema = {}, key }: FieldSpec): Widget {
  const type = getSchemaType(schema);
  if (schema['x-kubernetes-int-or-string']) return 'number';
  if (schema.enum && type !== 'object' && type !== 'array') return 'select';
  if (type === 'string') return 'text';
  if (type === 'integer' || type === 'number') return 'number';
  // A switch cannot distinguish false from unset, which differ unless the schema has a default.
  if (type === 'boolean') return schema.default === undefined ? 'select' : 'switch';
  if (type === 'array') return schema.items ? 'list' : 'yaml';
  if (schema['x-kubernetes-preserve-unknown-fields']) return 'yaml';
  if (typeof schema.additionalProperties === 'object' && schema.additionalProperties.type === 'string') return 'map';
  if (!schema.properties) return 'yaml';
  if (/secret(key)?ref$/i.test(key) && Object.keys(schema.properties).sort().join() === 'key,name') return 'secret';
  return schema.properties.enabled?.type === 'boolean' && schema.required?.includes('enabled') ? 'component' : 'group';
}

const isSingleLineString = (value: Json) => typeof value === 'string' && !value.includes('\n');

const canRenderByWidget: Record<Widget, (value: Json) => boolean> = {
  text: isSingleLineString,
  number: (value) => isSingleLineString(value) || typeof value === 'number' || typeof value === 'bigint',
  select: (value) => typeof value !== 'object',
  switch: (value) => typeof value === 'boolean',
  secret: (value) =>
    isObject(value) &&
    Object.entries(value).every(([key, item]) => ['name', 'key'].includes(key) && isSingleLineString(item)),
  component: isObject,
  group: isObject,
  list: Array.isArray,
  map: (value) => isObject(value) && Object.values(value).every(isSingleLineString),
  yaml: () => true,
};

/** Selects the widget for `field`. Returns "yaml" if the schema's widget cannot represent `value` losslessly. */
export function selectWidget(field: FieldSpec, value: Json): Widget {
  const widget = getSchemaWidget(field);
  return value === undefined || value === null || canRenderByWidget[widget](value) ? widget : 'yaml';
}
