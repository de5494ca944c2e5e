import { LabelledField } from '../ui/LabelledField';
import { Switch } from '../ui/Switch';
import { useField } from './context';
import type { FieldSpec } from './spec';
import { useLabelProps } from './useLabelProps';

export function SwitchField({ field }: { field: FieldSpec }) {
  const { value, stored, set } = useField(field.path);
  const defaultValue = field.schema?.default;
  const handleToggle = (checked: boolean) =>
    set(checked === defaultValue && typeof stored !== 'boolean' ? undefined : checked);
  return (
    <LabelledField {...useLabelProps(field)}>
      {({ id, ...control }) => (
        <Switch
          id={id}
          aria-describedby={control['aria-describedby']}
          checked={(value ?? defaultValue) === true}
          onToggle={handleToggle}
        />
      )}
    </LabelledField>
  );
}
