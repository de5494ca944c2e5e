import { formatDisplayValue } from '../json/text';
import type { Json } from '../json/value';
import { LabelledField } from '../ui/LabelledField';
import { Select } from '../ui/Select';
import { useField } from './context';
import { formatScalar } from './scalarText';
import type { FieldSpec } from './spec';
import { useLabelProps } from './useLabelProps';

export function SelectField({ field }: { field: FieldSpec }) {
  const { value, set } = useField(field.path);
  const { schema = {}, hint } = field;
  const allowed: Json[] = (schema.enum ?? [true, false]).filter((option) => option !== null);
  const choices = value === undefined || value === null || allowed.includes(value) ? allowed : [...allowed, value];
  function getOptionLabel(option: Json): string {
    if (typeof option === 'boolean') return option ? 'Yes' : 'No';
    return hint.options?.[formatScalar(option)] ?? formatDisplayValue(option);
  }
  const emptyLabel = field.required ? 'Choose…' : 'Not set';
  const unsetLabel = schema.default === undefined ? emptyLabel : `Default (${getOptionLabel(schema.default)})`;
  return (
    <LabelledField {...useLabelProps(field)}>
      {(control) => (
        <Select
          {...control}
          value={choices.indexOf(value)}
          onChange={({ target }) => set(choices[Number(target.value)])}
        >
          <option value={-1}>{unsetLabel}</option>
          {choices.map((option, i) => (
            <option key={i} value={i}>
              {getOptionLabel(option)}
            </option>
          ))}
        </Select>
      )}
    </LabelledField>
  );
}
