// Maps the server's field errors to form fields, and decides when they are visible.
import type { Schemas } from '../api/schema';
import type { Draft } from '../draft/draft';
import { getYamlErrors, type FieldError } from '../draft/fieldErrors';
import { getFormValues, type Validation } from '../draft/validate';
import { toPointer } from '../json/pointer';
import { getAtPath, isEqual, listKeys, type Json, type Path } from '../json/value';
import { relabelMessage } from './ruleMessages';
import { getFieldAtPath, listFields } from './spec';
import { selectWidget } from './widget';

/** An empty string in a schema field is the placeholder of a selected alternative. In a label, it is a real value. */
const isBlank = (value: Json, path: Path, schemas: Schemas) =>
  value === '' && getFieldAtPath(path, schemas).schema !== undefined;

/** Maps the error of a missing group to each of the group's required fields. */
function mapErrorToInputs(error: FieldError, values: Json, schemas: Schemas): FieldError[] {
  const field = getFieldAtPath(error.path, schemas);
  const value = getAtPath(values, error.path);
  // The CRD's message names fields that the form shows as a choice, so it is replaced.
  const isEmptyAlternative =
    field.hint.alternatives && value && listKeys(value).every((key) => key === field.hint.tagField);
  if (isEmptyAlternative) return [{ ...error, message: 'Fill in the fields of this choice, or choose another.' }];
  if (isBlank(value, error.path, schemas)) return [{ ...error, message: 'is required' }];
  if (value !== undefined || selectWidget(field, undefined) !== 'group') return [error];
  const requiredFields = listFields(field, undefined).filter(({ required }) => required);
  return requiredFields.length > 0
    ? requiredFields.flatMap(({ path }) => mapErrorToInputs({ ...error, path }, values, schemas))
    : [error];
}

export function mapErrorsToFields(validation: Validation | undefined, schemas: Schemas): FieldError[] {
  const relabelError = ({ path, message }: FieldError) => ({ path, message: relabelMessage(path, message, schemas) });
  const mappedErrors =
    validation?.fieldErrors.flatMap((error) => mapErrorToInputs(relabelError(error), validation.values, schemas)) ?? [];
  return [...new Map(mappedErrors.map((error) => [toPointer(error.path) + error.message, error])).values()];
}

/**
 * Lists the field errors to display. An error is omitted once its field is edited. An error of an empty field is
 * included only if it is in `blockingErrors`, the errors that prevented a review.
 */
export function listVisibleErrors(
  draft: Draft,
  validation: Validation | undefined,
  schemas: Schemas,
  blockingErrors: FieldError[],
): FieldError[] {
  const values = getFormValues(draft);
  const blockingPointers = new Set(blockingErrors.map(({ path }) => toPointer(path)));
  const currentErrors = mapErrorsToFields(validation, schemas).filter(({ path }) => {
    const value = getAtPath(values, path);
    const isApplicable =
      (value !== undefined && !isBlank(value, path, schemas)) || blockingPointers.has(toPointer(path));
    if (!isApplicable) return false;
    if (!getAtPath(values, path.slice(0, 1))) return false;
    return isEqual(value, getAtPath(validation?.values, path));
  });
  return [...getYamlErrors(draft), ...currentErrors];
}
