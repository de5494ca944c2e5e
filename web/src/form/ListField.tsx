import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { clearYamlInputs } from '../draft/yaml';
import { Button } from '../ui/Button';
import { useField, useForm } from './context';
import { Field } from './Field';
import { Group } from './Group';
import { getItemField, type FieldSpec } from './spec';

export function ListField({ field }: { field: FieldSpec }) {
  const { update } = useForm();
  const { value, set, pointer } = useField(field.path);
  const items = Array.isArray(value) ? value : [];
  // Rows are keyed by index, so `removalCount` is part of the key to remount them after a removal.
  const [removalCount, setRemovalCount] = useState(0);

  const removeItem = (index: number) => {
    update((draft) => clearYamlInputs(draft, pointer));
    set(items.length > 1 ? items.toSpliced(index, 1) : undefined);
    setRemovalCount(removalCount + 1);
  };
  const addButton = (
    <Button small icon={Plus} aria-label={`Add to ${field.label}`} onClick={() => set([...items, undefined])}>
      Add
    </Button>
  );
  return (
    <Group field={field} action={addButton}>
      {items.length > 0 &&
        items.map((_, index) => {
          const item = getItemField(field, index);
          return (
            <div className="list-item" key={`${removalCount}/${index}`}>
              <Field field={{ ...item, hint: { ...item.hint, display: 'open' } }} />
              <Button
                small
                variant="quiet"
                icon={X}
                aria-label={`Remove ${item.label}`}
                onClick={() => removeItem(index)}
              />
            </div>
          );
        })}
    </Group>
  );
}
