import { createContext, use } from 'react';
import type { Schemas } from '../api/schema';
import { getContents, type Draft } from '../draft/draft';
import type { FieldError } from '../draft/fieldErrors';
import { startsWith, toPointer } from '../json/pointer';
import { getAtPath, type Json, type Path } from '../json/value';
import { formatSentence } from '../model/text';
import type { FieldWarning } from './warnings';

export interface Form {
  draft: Draft;
  schemas: Schemas;
  fieldErrors: FieldError[];
  warnings: FieldWarning[];
  update: (change: (draft: Draft) => Draft) => void;
  /** Sets the field at `path`, or clears it if `value` is undefined. */
  set: (path: Path, value: Json) => void;
}

export const FormContext = createContext<Form | undefined>(undefined);

export function useForm(): Form {
  const form = use(FormContext);
  if (!form) throw new Error('A field was rendered outside the form.');
  return form;
}

export function useField(path: Path) {
  const { draft, fieldErrors, warnings, set } = useForm();
  const nestedErrors = fieldErrors.filter((error) => startsWith(error.path, path));
  return {
    pointer: toPointer(path),
    value: getAtPath(draft.edits, path),
    stored: getAtPath(getContents(draft.base), path),
    set: (value: Json) => set(path, value),
    /** The errors of this field and its descendants. */
    nestedErrors,
    /** The warnings that this field displays. */
    warnings: warnings.filter(({ fieldPath }) => fieldPath.length === path.length && startsWith(fieldPath, path)),
    /** The error messages of this field, without its descendants. */
    errors: nestedErrors
      .filter((error) => error.path.length === path.length)
      .map(({ message }) => formatSentence(message)),
  };
}
