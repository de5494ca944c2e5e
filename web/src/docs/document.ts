// The parts of an OpenAPI document that the reference shows.
import type { Schema } from '../api/schema';
import { fromPointer } from '../json/pointer';
import { toJson } from '../json/text';
import { getAtPath, type Json } from '../json/value';

export type Content = Record<string, { schema?: Schema; example?: Json }>;

export interface Parameter {
  name: string;
  in: string;
  required?: boolean;
  description?: string;
  schema?: Schema;
}

export interface Operation {
  operationId: string;
  summary?: string;
  description?: string;
  tags?: string[];
  parameters?: (Parameter | { $ref: string })[];
  requestBody?: { content: Content };
  responses: Record<string, { description?: string; content?: Content; headers?: Record<string, unknown> }>;
}

export interface Route extends Operation {
  method: string;
  path: string;
}

export interface Document {
  info: { title: string; description?: string };
  tags?: { name: string; description?: string }[];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

const methods = ['get', 'post', 'put', 'patch', 'delete'];

export function listRoutes(document: Document): Route[] {
  return Object.entries(document.paths).flatMap(([path, item]) =>
    methods.flatMap((method) => (item[method] ? [{ ...item[method], method: method.toUpperCase(), path }] : [])),
  );
}

export function resolveParameters(document: Document, { parameters = [] }: Operation): Parameter[] {
  const resolveReference = ($ref: string) =>
    getAtPath(document as unknown as Json, fromPointer($ref)) as unknown as Parameter;
  return parameters.map((parameter) => ('$ref' in parameter ? resolveReference(parameter.$ref) : parameter));
}

/** Whether every term of `search` occurs in the JSON of `part`, ignoring case. */
export function matchesSearch(search: string, part: unknown): boolean {
  const text = toJson(part).toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function formatTypeName(schema: Schema): string {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices && !schema.type) return choices.map(formatTypeName).join(' or ');
  const type = [schema.type ?? 'any'].flat().join(' or ');
  return schema.format ? `${type} (${schema.format})` : type;
}

const constraints: [keyof Schema, string][] = [
  ['enum', 'One of'],
  ['default', 'Default'],
  ['minimum', 'Minimum'],
  ['maximum', 'Maximum'],
  ['minLength', 'Minimum length'],
  ['maxLength', 'Maximum length'],
  ['minItems', 'Minimum items'],
  ['maxItems', 'Maximum items'],
  ['pattern', 'Pattern'],
];

export function listConstraints(schema: Schema): [label: string, value: string][] {
  const formatValue = (value: unknown): string => {
    if (Array.isArray(value)) return value.map(formatValue).join(', ');
    return typeof value === 'string' ? value : toJson(value);
  };
  return constraints
    .filter(([key]) => schema[key] !== undefined)
    .map(([key, label]) => [label, formatValue(schema[key])]);
}
