import { clearYamlInputs } from '../draft/yaml';
import { formatDottedPath } from '../json/pointer';
import { formatSentence } from '../model/text';
import { Button } from '../ui/Button';
import { ErrorList } from '../ui/ErrorList';
import { WarningList } from '../ui/WarningList';
import { useField, useForm } from './context';
import type { FieldSpec } from './spec';
import { useLineFinder } from './useLineFinder';
import { useYamlText } from './useYamlText';
import { YamlEditor } from './YamlEditor';

/** The YAML editor for free-form values, and for any schema that has no other widget. */
export function YamlField({ field }: { field: FieldSpec }) {
  const { update } = useForm();
  const { pointer, nestedErrors, warnings, set } = useField(field.path);
  const yaml = useYamlText(pointer);
  const findLine = useLineFinder(
    yaml.text,
    [...nestedErrors, ...warnings].some(({ path }) => path.length > field.path.length),
  );
  const errors = nestedErrors.map(({ path, message }) => {
    const relativePath = path.slice(field.path.length);
    const line = findLine?.(relativePath);
    return relativePath.length > 0
      ? `${line ? `Line ${line}, ` : ''}${formatDottedPath(relativePath)}: ${message}`
      : formatSentence(message);
  });
  const lineWarnings = warnings.map((item) => {
    const relativePath = item.path.slice(field.path.length);
    const line = item.line ?? (relativePath.length > 0 ? findLine?.(relativePath) : undefined);
    return line ? { ...item, message: `Line ${line}: ${item.message}` } : item;
  });
  const removeField = () => {
    update((draft) => clearYamlInputs(draft, pointer));
    set(undefined);
  };
  return (
    <div className="field wide" data-pointer={pointer}>
      <div className="group-head">
        <div>
          <div className="label">{field.label}</div>
          <p className="help">{field.schema ? field.schema.description : 'The cluster’s CRD has no such field.'}</p>
        </div>
        {!field.schema && (
          <Button small variant="quiet" aria-label={`Remove ${field.label}`} onClick={removeField}>
            Remove
          </Button>
        )}
      </div>
      <YamlEditor
        {...yaml}
        pointer={pointer}
        label={field.label}
        invalid={errors.length > 0}
        size={field.hint.label ? 'medium' : 'small'}
      />
      <ErrorList errors={errors} />
      <WarningList warnings={lineWarnings} />
    </div>
  );
}
