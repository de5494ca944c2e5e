import { getStringAtPath } from '../json/value';
import { Combobox } from '../ui/Combobox';
import { LabelledField } from '../ui/LabelledField';
import { useField } from './context';
import type { FieldSpec } from './spec';
import { useLabelProps } from './useLabelProps';
import { mergeWarnings, useSecret } from './useSecret';

export function SecretNameField({ field }: { field: FieldSpec }) {
  const { value, set } = useField(field.path);
  const name = getStringAtPath(value) ?? '';
  const { names, placeholder, emptyMessage, missingWarning } = useSecret(name);
  const labelProps = useLabelProps(field);
  return (
    <LabelledField {...labelProps} label="Secret name" warnings={mergeWarnings(missingWarning, labelProps.warnings)}>
      {(control) => (
        <Combobox
          {...control}
          {...{ placeholder, emptyMessage }}
          value={name}
          options={names}
          onText={(text) => set(text || undefined)}
        />
      )}
    </LabelledField>
  );
}
