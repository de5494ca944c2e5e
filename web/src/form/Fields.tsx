import { useState } from 'react';
import { getPropertySchema, type Schema } from '../api/schema';
import { startsWith } from '../json/pointer';
import { getAtPath, getChild, isEmpty, isEqual, isObject, listKeys, type Json } from '../json/value';
import { Disclosure } from '../ui/Disclosure';
import { useForm } from './context';
import { Field } from './Field';
import type { FieldSpec } from './spec';

function isDefault(value: Json, schema: Schema | undefined): boolean {
  if (isEmpty(value) || isEqual(value, schema?.default)) return true;
  return (
    isObject(value) && listKeys(value).every((key) => isDefault(getChild(value, key), getPropertySchema(schema, key)))
  );
}

/** Renders `fields`. Those hinted "collapsed" are expanded only for a non-default value, an error or a warning. */
export function Fields({ fields }: { fields: FieldSpec[] }) {
  const { draft, fieldErrors, warnings } = useForm();
  const collapsedFields = fields.filter(({ hint, required }) => hint.display === 'collapsed' && !required);
  const hasErrors = collapsedFields.some(({ path }) => fieldErrors.some((error) => startsWith(error.path, path)));
  const [open, setOpen] = useState(() =>
    collapsedFields.some(({ path, schema }) => !isDefault(getAtPath(draft.edits, path), schema)),
  );
  // A warning expands the section only once, so that the user can collapse it again.
  const hasWarnings = collapsedFields.some(({ path }) => warnings.some(({ fieldPath }) => startsWith(fieldPath, path)));
  const [autoExpanded, setAutoExpanded] = useState(false);
  if (hasWarnings && !autoExpanded) {
    setAutoExpanded(true);
    setOpen(true);
  }
  if (hasErrors && !open) setOpen(true);

  const renderField = (field: FieldSpec) => <Field key={field.key} field={field} />;
  return (
    <>
      {fields.filter((field) => !collapsedFields.includes(field)).map(renderField)}
      {collapsedFields.length > 0 && (
        <Disclosure
          summary="More options"
          note={collapsedFields.map(({ label }) => label).join(', ')}
          open={open}
          onToggle={setOpen}
        >
          <div className="fields">{collapsedFields.map(renderField)}</div>
        </Disclosure>
      )}
    </>
  );
}
