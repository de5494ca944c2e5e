// Mutually exclusive fields: lists a group's alternatives, finds the selected one, and switches between them.
import { getPropertySchema } from '../api/schema';
import { buildObject, getChild, isEmpty, isObject, omitKeys, type Json, type JsonObject } from '../json/value';
import type { Alternative } from './hints';
import type { FieldSpec } from './spec';

const getTagSchema = ({ schema, hint }: FieldSpec) => getPropertySchema(schema, hint.tagField ?? '');

/** Lists the hinted alternatives that the schema defines, plus one for each enum tag without a hint. */
export function listAlternatives(field: FieldSpec): Alternative[] {
  const tags = getTagSchema(field)?.enum?.filter((tag) => typeof tag === 'string');
  const served = (field.hint.alternatives ?? []).filter(
    ({ fields, tag }) =>
      fields.every((key) => getPropertySchema(field.schema, key)) && (!tag || !tags || tags.includes(tag)),
  );
  const unhinted = (tags ?? []).filter((tag) => !served.some((known) => known.tag === tag));
  return [
    ...served,
    ...unhinted.map((tag) => ({ label: tag, tag, fields: listAlternativeKeys(served), optional: true })),
  ];
}

export function listAlternativeKeys(alternatives: Alternative[]): string[] {
  return [...new Set(alternatives.flatMap(({ fields }) => fields))];
}

/** Returns the alternative that matches the tag and fields of `value`. */
export function findSelectedAlternative(field: FieldSpec, value: Json): Alternative | undefined {
  const tag = getChild(value, field.hint.tagField ?? '') ?? getTagSchema(field)?.default;
  const candidates = listAlternatives(field).filter((option) => tag === undefined || option.tag === tag);
  return candidates.find(({ fields }) => fields.some((key) => getChild(value, key) !== undefined)) ?? candidates[0];
}

/**
 * Builds empty values for an alternative's fields, so that the draft records the selection and the server validates it.
 */
export function buildEmptyValues(field: FieldSpec, { fields, optional }: Alternative): JsonObject {
  return buildObject(
    optional ? [] : fields.map((key) => [key, getPropertySchema(field.schema, key)?.properties ? {} : '']),
  );
}

/** Returns `value` switched to the alternative `option`, whose fields are restored from `previousValues`. */
export function applyAlternative(
  field: FieldSpec,
  value: Json,
  option: Alternative,
  previousValues: JsonObject,
  stored: Json,
): Json {
  const { tagField = '' } = field.hint;
  const sharedValues = omitKeys(isObject(value) ? value : {}, [
    tagField,
    ...listAlternativeKeys(listAlternatives(field)),
  ]);
  const isTagImplied =
    !getTagSchema(field) || (option.tag === getTagSchema(field)?.default && getChild(stored, tagField) === undefined);
  const alternativeValues = buildObject([
    [tagField, isTagImplied ? undefined : option.tag],
    ...option.fields.map((key) => [key, getChild(previousValues, key)] as const),
  ]);
  const next = { ...sharedValues, ...buildEmptyValues(field, option), ...alternativeValues };
  return isEmpty(next) ? undefined : next;
}
