import type { ComponentType } from 'react';
import { ComponentField } from './ComponentField';
import { useField, useForm } from './context';
import { GroupField } from './GroupField';
import { ListField } from './ListField';
import { MapField } from './MapField';
import { NumberField } from './NumberField';
import { SecretField } from './SecretField';
import { SecretNameField } from './SecretNameField';
import { SelectField } from './SelectField';
import type { FieldSpec } from './spec';
import { SwitchField } from './SwitchField';
import { TextField } from './TextField';
import { selectWidget, type Widget } from './widget';
import { YamlField } from './YamlField';

const widgets: Record<Widget, ComponentType<{ field: FieldSpec }>> = {
  text: TextField,
  number: NumberField,
  select: SelectField,
  switch: SwitchField,
  secret: SecretField,
  component: ComponentField,
  group: GroupField,
  list: ListField,
  map: MapField,
  yaml: YamlField,
};

export function Field({ field }: { field: FieldSpec }) {
  const { value, pointer } = useField(field.path);
  // A field with a YAML input keeps the YAML editor, even once its value would fit another widget.
  const widget = useForm().draft.yamlInputs[pointer] ? 'yaml' : selectWidget(field, value);
  const Widget = widget === 'text' && field.hint.secretName ? SecretNameField : widgets[widget];
  return <Widget field={field} />;
}
