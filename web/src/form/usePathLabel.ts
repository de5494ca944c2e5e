import { partNames } from '../api/parts';
import { buildEditableSchemas, type Schemas } from '../api/schema';
import type { Part } from '../api/types';
import { useSchemas } from '../hooks/useSchemas';
import { formatDottedPath } from '../json/pointer';
import type { Path } from '../json/value';
import { getNestedField, getRootField } from './spec';
import { selectWidget } from './widget';

/** Lists the labels of the fields along a path. Keys outside the schema, as in chart values, are used verbatim. */
function listPathLabels([part, ...keys]: Path, schemas: Schemas): string[] {
  const labels: string[] = [];
  let field = getRootField(part as Part, schemas);
  for (const [index, key] of keys.entries()) {
    const isSecretName = key === 'name' && selectWidget(field, undefined) === 'secret';
    field = getNestedField(field, key);
    if (!field.schema) return [...labels, formatDottedPath(keys.slice(index))];
    if (field.hint.display !== 'flat' || index === keys.length - 1) labels.push(isSecretName ? 'Secret' : field.label);
  }
  return labels;
}

/**
 * Returns a function that formats a draft path with the form's labels, prefixed by the part unless it is `parentPart`.
 */
export function usePathLabel(parentPart: Part = 'gitlab'): (path: Path) => string {
  const schemas = useSchemas().schemas ?? buildEditableSchemas({});
  return (path) => {
    const labels = listPathLabels(path, schemas);
    const part = path[0] === parentPart && labels.length > 0 ? [] : [partNames[path[0] as Part].title];
    return [...part, ...labels].join(' › ');
  };
}
