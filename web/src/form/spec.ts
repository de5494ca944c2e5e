// Describes a form field: its path, schema and hint, and the label and order derived from them.
import { getPropertySchema, isRequired, type Schema, type Schemas } from '../api/schema';
import type { Part, VersionNumbering } from '../api/types';
import { listKeys, type Json, type Path } from '../json/value';
import { humanizeIdentifier } from '../model/identifiers';
import { versionLabels } from '../model/version';
import { hints, type Hint } from './hints';

export interface FieldSpec {
  path: Path;
  key: string;
  label: string;
  /** Missing for a stored or pasted field that the schema does not have. */
  schema?: Schema;
  hint: Hint;
  required: boolean;
  numbers?: VersionNumbering;
}

export function getRootField(part: Part, schemas: Schemas): FieldSpec {
  const { [part]: schema, numbers } = schemas;
  return {
    path: [part],
    key: part,
    label: humanizeIdentifier(part),
    schema,
    hint: hints[part],
    required: true,
    numbers,
  };
}

export function getChildField(parent: FieldSpec, key: string): FieldSpec {
  const { fields = {} } = parent.hint;
  const hint = (Object.hasOwn(fields, key) ? fields[key] : undefined) ?? {};
  const schema = getPropertySchema(parent.schema, key);
  const { numbers } = parent;
  const hinted = hint.usesVersionLabel && numbers ? versionLabels[numbers] : hint.label;
  const label = schema ? (hinted ?? humanizeIdentifier(key)) : key;
  const required = isRequired(parent.schema ?? {}, key);
  return { path: [...parent.path, key], key, label, schema, hint, required, numbers };
}

/** Returns the property `key` of an object field, or the item at index `key` of an array field. */
export function getNestedField(parent: FieldSpec, key: string): FieldSpec {
  return parent.schema?.items ? getItemField(parent, Number(key)) : getChildField(parent, key);
}

export function getFieldAtPath([part, ...keys]: Path, schemas: Schemas): FieldSpec {
  return keys.reduce(getNestedField, getRootField(part as Part, schemas));
}

/** A group's fields in order: those with hints, then the required ones, then the rest, then unknown ones. */
export function listFields(parent: FieldSpec, value: Json): FieldSpec[] {
  const defined = Object.keys(parent.schema?.properties ?? {});
  const hinted = Object.keys(parent.hint.fields ?? {}).filter((key) => defined.includes(key));
  const required = defined.filter((key) => parent.schema?.required?.includes(key));
  return [...new Set([...hinted, ...required, ...defined, ...listKeys(value)])].map((key) =>
    getChildField(parent, key),
  );
}

export function getItemField(list: FieldSpec, index: number): FieldSpec {
  const hint = list.hint.item ?? {};
  const key = String(index);
  const label = `${hint.label ?? 'Item'} ${index + 1}`;
  return { path: [...list.path, key], key, label, schema: list.schema?.items, hint, required: false };
}
