import { useQueryClient } from '@tanstack/react-query';
import { setField } from '../draft/draft';
import { queries } from '../hooks/queries';
import { getAtPath, getStringAtPath } from '../json/value';
import { formatSentence } from '../model/text';
import { Combobox } from '../ui/Combobox';
import { LabelledField } from '../ui/LabelledField';
import { useField, useForm } from './context';
import type { FieldSpec } from './spec';
import { useLabelProps } from './useLabelProps';
import { isValidSecretKey, mergeWarnings, useSecret } from './useSecret';

/** A Secret key selector: one combobox for the name and one for the key. */
export function SecretField({ field }: { field: FieldSpec }) {
  const { draft, update } = useForm();
  const client = useQueryClient();
  const labelProps = useLabelProps(field);
  const keyPath = [...field.path, 'key'];
  const nameField = useField([...field.path, 'name']);
  const keyField = useField(keyPath);
  const name = getStringAtPath(nameField.value) ?? '';
  const key = getStringAtPath(keyField.value) ?? '';
  const { names, keys, placeholder, emptyMessage, missingWarning } = useSecret(name);

  async function selectSecret(name: string) {
    nameField.set(name);
    const secret = await client.query(queries.secret({ namespace: draft.namespace, name })).catch(() => undefined);
    if (secret?.keys.length !== 1) return;
    update((draft) =>
      getStringAtPath(draft.edits, ...field.path, 'name') === name && !getAtPath(draft.edits, keyPath)
        ? setField(draft, keyPath, secret.keys[0])
        : draft,
    );
  }

  const errors = [
    ...labelProps.errors,
    ...nameField.nestedErrors.map(({ message }) => formatSentence(`The Secret’s name ${message}`)),
    ...keyField.nestedErrors.map(({ message }) => formatSentence(`The key ${message}`)),
  ];
  const missingKeyWarning =
    isValidSecretKey(key) && keys && !keys.includes(key) ? `The Secret “${name}” has no key “${key}”.` : undefined;
  return (
    <LabelledField
      {...labelProps}
      label={`${field.label} (from a Secret)`}
      errors={errors}
      warnings={mergeWarnings(missingWarning ?? missingKeyWarning, labelProps.warnings)}
      wide
    >
      {(control) => (
        <div className="secret-pair">
          <Combobox
            {...control}
            {...{ placeholder, emptyMessage }}
            aria-label={`${field.label}: Secret name`}
            aria-invalid={labelProps.errors.length + nameField.errors.length > 0}
            prefix="Secret name"
            value={name}
            options={names}
            onText={(text) => nameField.set(text || undefined)}
            onSelectOption={(name) => void selectSecret(name)}
          />
          <Combobox
            aria-label={`${field.label}: key`}
            aria-describedby={control['aria-describedby']}
            aria-invalid={keyField.errors.length > 0}
            prefix="Key"
            value={key}
            options={keys ?? []}
            onText={(text) => keyField.set(text || undefined)}
          />
        </div>
      )}
    </LabelledField>
  );
}
