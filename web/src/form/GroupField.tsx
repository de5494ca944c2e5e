import { Plus } from 'lucide-react';
import { useState } from 'react';
import { clearYamlInputs } from '../draft/yaml';
import { isEmpty } from '../json/value';
import { Button } from '../ui/Button';
import { ErrorList } from '../ui/ErrorList';
import { WarningList } from '../ui/WarningList';
import { Alternatives } from './Alternatives';
import { useField, useForm } from './context';
import { Fields } from './Fields';
import { Group } from './Group';
import { listFields, type FieldSpec } from './spec';

/** An object field. An optional, empty one is collapsed to its heading until the user clicks "Set up". */
export function GroupField({ field }: { field: FieldSpec }) {
  const { update } = useForm();
  const { value, set, nestedErrors, errors, warnings, pointer } = useField(field.path);
  const [opened, setOpened] = useState(false);
  if (!opened && (!isEmpty(value) || nestedErrors.length > 0)) setOpened(true);

  // The children of an optional group are not required while the group has no value.
  const unused = field.hint.display === 'open' && !field.required && value === undefined;
  const fields = listFields(field, value).map((child) => ({ ...child, required: child.required && !unused }));
  const content = field.hint.alternatives ? <Alternatives field={field} /> : <Fields fields={fields} />;
  if (field.hint.display === 'flat') {
    return (
      <div className="fields" data-pointer={pointer}>
        <ErrorList errors={errors} />
        <WarningList warnings={warnings} />
        {content}
      </div>
    );
  }
  if (field.required || field.hint.display === 'open' || field.schema?.default !== undefined) {
    return <Group field={field}>{content}</Group>;
  }

  const toggleGroup = () => {
    if (opened) {
      update((draft) => clearYamlInputs(draft, pointer));
      set(undefined);
    }
    setOpened(!opened);
  };
  const actionLabel = opened ? 'Remove' : 'Set up';
  const action = (
    <Button
      small
      variant={opened ? 'quiet' : undefined}
      icon={opened ? undefined : Plus}
      aria-label={`${actionLabel} ${field.label}`}
      onClick={toggleGroup}
    >
      {actionLabel}
    </Button>
  );
  return (
    <Group field={field} action={action}>
      {opened && content}
    </Group>
  );
}
