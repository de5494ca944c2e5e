import type { Schema } from '../api/schema';
import { toJson } from '../json/text';
import type { Json } from '../json/value';

export function formatScalar(value: Json): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : toJson(value);
}

/** Returns the placeholder for `schema`. A default is never used as the value, so that it is not saved (W3). */
export function getPlaceholder(schema: Schema = {}): string | undefined {
  if (schema.default !== undefined) return `${formatScalar(schema.default)} (default)`;
  return schema.examples?.length ? `e.g. ${formatScalar(schema.examples[0])}` : undefined;
}
