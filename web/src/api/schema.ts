import type { Json } from '../json/value';
import { partNames, parts } from './parts';
import type { Part, VersionNumbering } from './types';

/** The parts of JSON Schema that the form and the API reference read. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  enum?: Json[];
  default?: Json;
  examples?: Json[];
  format?: string;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  readOnly?: boolean;
  'x-bridge-envelope'?: boolean;
  'x-kubernetes-int-or-string'?: boolean;
  'x-kubernetes-preserve-unknown-fields'?: boolean;
  'x-kubernetes-validations'?: { rule: string; message?: string }[];
}

/** The schema of each part. `numbers` is the version numbering of the instance's CRD, once the server reports it. */
export type Schemas = Record<Part, Schema> & { numbers?: VersionNumbering };

const labelsSchema: Schema = {
  type: 'object',
  description: 'Kubernetes labels, for selecting and organizing. They do not change how it runs.',
  additionalProperties: { type: 'string' },
};

/** Builds the schema of each part's editable fields (spec and labels) from the OpenAPI `components`. */
export function buildEditableSchemas(components: Record<string, Schema>): Schemas {
  const buildEditableSchema = (body: Schema = {}): Schema => {
    const fields = Object.entries(body.properties ?? {}).filter(([, field]) => !field['x-bridge-envelope']);
    return { ...body, properties: { ...Object.fromEntries(fields), labels: labelsSchema } };
  };
  return Object.fromEntries(
    parts.map((part) => [part, buildEditableSchema(components[partNames[part].schema])]),
  ) as Record<Part, Schema>;
}

export function getSchemaType(schema: Schema): string | undefined {
  return [schema.type].flat().find((type) => type !== 'null');
}

export function getPropertySchema(schema: Schema | undefined, key: string): Schema | undefined {
  return schema?.properties && Object.hasOwn(schema.properties, key) ? schema.properties[key] : undefined;
}

/** Whether `key` is required and has no default. The API server applies defaults before it checks required fields. */
export function isRequired(parent: Schema, key: string): boolean {
  return (parent.required?.includes(key) ?? false) && getPropertySchema(parent, key)?.default === undefined;
}
