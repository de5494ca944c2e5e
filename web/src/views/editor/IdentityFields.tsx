import { namePath, namespacePath } from '../../draft/fieldErrors';
import { useField, useForm } from '../../form/context';
import { useDebounced } from '../../hooks/useDebounced';
import { useNamespaces } from '../../hooks/useNamespaces';
import { Combobox } from '../../ui/Combobox';
import { Input } from '../../ui/Input';
import { LabelledField } from '../../ui/LabelledField';

/** The name and namespace of an instance that does not exist yet. */
export function IdentityFields() {
  const { draft, update } = useForm();
  const { names, canList } = useNamespaces();
  const name = useField(namePath);
  const namespace = useField(namespacePath);
  const isDebounced = useDebounced(draft.namespace) === draft.namespace;
  const isNew = canList && isDebounced && draft.namespace !== '' && !names.includes(draft.namespace);
  return (
    <>
      <LabelledField
        label="Name"
        required
        help="Lower-case letters, digits and hyphens. It cannot be changed later."
        pointer={name.pointer}
        errors={name.errors}
        warnings={name.warnings}
      >
        {(control) => (
          <Input
            {...control}
            placeholder="e.g. gitlab"
            value={draft.name}
            onText={(name) => update((draft) => ({ ...draft, name }))}
          />
        )}
      </LabelledField>
      <LabelledField
        label="Namespace"
        required
        help={
          isNew ? 'If this namespace does not exist, it is created when you save.' : 'Choose one, or type a new name.'
        }
        pointer={namespace.pointer}
        errors={namespace.errors}
      >
        {(control) => (
          <Combobox
            {...control}
            options={names}
            value={draft.namespace}
            onText={(namespace) => update((draft) => ({ ...draft, namespace }))}
          />
        )}
      </LabelledField>
    </>
  );
}
