import { setField } from '../draft/draft';
import { clearYamlInputs } from '../draft/yaml';
import { getChild, setKey } from '../json/value';
import { Switch } from '../ui/Switch';
import { useField, useForm } from './context';
import { Fields } from './Fields';
import { Group } from './Group';
import { listFields, type FieldSpec } from './spec';

/**
 * An object with an `enabled` field: a switch, and its settings while enabled. Disabling it moves unsaved settings to
 * `draft.disabledValues`, so that invisible fields are neither validated nor saved.
 */
export function ComponentField({ field }: { field: FieldSpec }) {
  const { update } = useForm();
  const { value, stored, nestedErrors, pointer } = useField(field.path);
  const enabledByDefault = field.hint.enabledByDefault ?? false;
  const enabled = (getChild(value, 'enabled') ?? enabledByDefault) === true;
  const settings = listFields(field, value).filter(({ key }) => key !== 'enabled');

  const setEnabled = (isEnabled: boolean) =>
    update((draft) => {
      const disabledKey = field.path.join('/');
      const next = setKey(isEnabled ? (draft.disabledValues[disabledKey] ?? value) : stored, 'enabled', isEnabled);
      const isRedundant = isEnabled === enabledByDefault && stored === undefined && Object.keys(next).length === 1;
      const disabledValues = setKey(draft.disabledValues, disabledKey, isEnabled ? undefined : value);
      return setField(
        { ...clearYamlInputs(draft, pointer), disabledValues },
        field.path,
        isRedundant ? undefined : next,
      );
    });
  return (
    <Group field={field} action={<Switch aria-label={field.label} checked={enabled} onToggle={setEnabled} />}>
      {(enabled || nestedErrors.length > 0) && settings.length > 0 && <Fields fields={settings} />}
    </Group>
  );
}
