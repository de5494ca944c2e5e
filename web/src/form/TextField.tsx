import { Input } from '../ui/Input';
import { LabelledField } from '../ui/LabelledField';
import { useField } from './context';
import { formatScalar, getPlaceholder } from './scalarText';
import type { FieldSpec } from './spec';
import { useLabelProps } from './useLabelProps';

export function TextField({ field }: { field: FieldSpec }) {
  const { value, set } = useField(field.path);
  return (
    <LabelledField {...useLabelProps(field)}>
      {(control) => (
        <Input
          {...control}
          value={formatScalar(value)}
          placeholder={getPlaceholder(field.schema)}
          onText={(text) => set(text || undefined)}
        />
      )}
    </LabelledField>
  );
}
