import { useState } from 'react';
import { setField } from '../draft/draft';
import { startsWith } from '../json/pointer';
import { getAtPath, getChild, isObject, type JsonObject } from '../json/value';
import { Tiles } from '../ui/Tiles';
import {
  applyAlternative,
  buildEmptyValues,
  findSelectedAlternative,
  listAlternativeKeys,
  listAlternatives,
} from './alternativeValues';
import { FormContext, useField, useForm, type Form } from './context';
import { Fields } from './Fields';
import { listFields, type FieldSpec } from './spec';

/** A group with mutually exclusive alternatives: radio buttons, and the fields of the selected alternative. */
export function Alternatives({ field }: { field: FieldSpec }) {
  const form = useForm();
  const { value, stored, set, nestedErrors } = useField(field.path);
  // The values of the previously selected alternatives. Undefined until the user selects one.
  const [previousValues, setPreviousValues] = useState<JsonObject>();
  const options = listAlternatives(field);
  // A stored object with no version follows the Operator's default, which is none of the alternatives.
  const exists = getAtPath(form.draft.base, field.path.slice(0, 1)) !== undefined;
  const current =
    exists && field.hint.tagField && value === undefined ? undefined : findSelectedAlternative(field, value);

  function selectAlternative(label: string) {
    const option = options.find((option) => option.label === label);
    const knownValues = { ...previousValues, ...(isObject(value) ? value : {}) };
    setPreviousValues(knownValues);
    if (option) set(applyAlternative(field, value, option, knownValues, stored));
  }

  // Clearing an alternative's last field preserves the selection, unless it is only the default of a new group.
  const isDefaultAlternative = current === findSelectedAlternative(field, undefined);
  const hasSelection = previousValues !== undefined || stored !== undefined || !isDefaultAlternative;
  const setAndPreserveSelection: Form['set'] = (path, changed) => {
    form.set(path, changed);
    for (const [key, emptyValue] of Object.entries(current && hasSelection ? buildEmptyValues(field, current) : {})) {
      const fieldPath = [...field.path, key];
      if (!startsWith(path, fieldPath)) continue;
      form.update((draft) =>
        getAtPath(draft.edits, fieldPath) === undefined ? setField(draft, fieldPath, emptyValue) : draft,
      );
    }
  };

  const allFields = listFields(field, value);
  const exclusiveKeys = [field.hint.tagField, ...listAlternativeKeys(options)];
  const selectedFields = allFields.filter(({ key }) => current?.fields.includes(key));
  const hasValueOrError = ({ key, path }: FieldSpec) =>
    nestedErrors.some((error) => error.path[path.length - 1] === key) ||
    (key !== field.hint.tagField && getChild(value, key) !== undefined);
  const otherFields = allFields.filter(
    (other) => !selectedFields.includes(other) && (!exclusiveKeys.includes(other.key) || hasValueOrError(other)),
  );
  return (
    <FormContext value={{ ...form, set: setAndPreserveSelection }}>
      <Tiles
        label={field.label}
        options={options.map((option) => ({ ...option, value: option.label }))}
        value={current?.label}
        onChange={selectAlternative}
      />
      <Fields
        fields={[
          ...selectedFields.map((selectedFields): FieldSpec => ({
            ...selectedFields,
            hint: { ...selectedFields.hint, display: 'flat' },
          })),
          ...otherFields,
        ]}
      />
    </FormContext>
  );
}
