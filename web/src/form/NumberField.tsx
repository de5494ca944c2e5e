import { useState } from 'react';
import { getSchemaType, type Schema } from '../api/schema';
import { parseNumber } from '../json/text';
import { isEqual, type Json } from '../json/value';
import { Input } from '../ui/Input';
import { LabelledField } from '../ui/LabelledField';
import { useField } from './context';
import { formatScalar, getPlaceholder } from './scalarText';
import type { FieldSpec } from './spec';
import { useLabelProps } from './useLabelProps';

/** Returns non-numeric `text` as a string. An int-or-string field accepts it, and otherwise the server rejects it. */
function parseNumberInput(text: string, schema: Schema = {}): Json {
  const pattern = getSchemaType(schema) === 'number' ? /^-?\d+(\.\d+)?(e[-+]?\d{1,2})?$/i : /^-?\d+$/;
  return pattern.test(text.trim()) ? parseNumber(text.trim()) : text || undefined;
}

export function NumberField({ field }: { field: FieldSpec }) {
  const { value, set } = useField(field.path);
  const [inputText, setInputText] = useState('');
  const handleInput = (text: string) => {
    setInputText(text);
    set(parseNumberInput(text, field.schema));
  };
  // The input text is displayed while it parses to `value`, so that "1.0" can be extended to "1.05".
  const text = isEqual(parseNumberInput(inputText, field.schema), value) ? inputText : formatScalar(value);
  return (
    <LabelledField {...useLabelProps(field)}>
      {(control) => <Input {...control} value={text} placeholder={getPlaceholder(field.schema)} onText={handleInput} />}
    </LabelledField>
  );
}
