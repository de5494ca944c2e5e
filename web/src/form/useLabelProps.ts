import { useField } from './context';
import type { FieldSpec } from './spec';

export function useLabelProps(field: FieldSpec) {
  const { pointer, errors, warnings } = useField(field.path);
  return {
    pointer,
    errors,
    warnings,
    label: field.label,
    required: field.required,
    help: field.schema?.description,
    wide: field.hint.wide,
  };
}
