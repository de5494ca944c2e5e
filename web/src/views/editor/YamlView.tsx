import { partNames } from '../../api/parts';
import type { Part } from '../../api/types';
import type { FieldError } from '../../draft/fieldErrors';
import { toManifestPath, valuesPath } from '../../draft/manifest';
import { rootPointer, setYamlInput } from '../../draft/yaml';
import { useForm } from '../../form/context';
import { useLineFinder } from '../../form/useLineFinder';
import { usePathLabel } from '../../form/usePathLabel';
import { useYamlText } from '../../form/useYamlText';
import { YamlEditor } from '../../form/YamlEditor';
import { startsWith } from '../../json/pointer';
import type { Path } from '../../json/value';
import { formatSentence } from '../../model/text';
import { Button } from '../../ui/Button';
import { Notice } from '../../ui/Notice';
import { WarningList } from '../../ui/WarningList';
import { FieldErrorList } from '../FieldErrorList';
import { MaskedValuesNotice } from '../notices/MaskedValuesNotice';

export function YamlView({ onShow }: { onShow: (fieldErrors: FieldError[]) => void }) {
  const { draft, fieldErrors, warnings, update } = useForm();
  const yamlInput = draft.yamlInputs[rootPointer];
  const yaml = useYamlText(rootPointer);
  const findYamlLine = useLineFinder(yaml.text, fieldErrors.length + warnings.length > 0 && !yamlInput?.error);
  // The YAML contains either manifests or only the chart values.
  const findLine = (path: Path) =>
    findYamlLine?.(toManifestPath(path), partNames[path[0] as Part].kind) ??
    (startsWith(path, valuesPath) ? findYamlLine?.(path.slice(valuesPath.length)) : undefined);
  const formatPathLabel = usePathLabel();
  const lineWarnings = warnings.map((item) => {
    // The line number refers to a form field's YAML input, which this view does not display.
    if (item.line && item.path.length > 0)
      return { ...item, message: `${formatPathLabel(item.path)}: ${item.message}` };
    const line = item.path.length === 0 ? item.line : item.path.length > 1 && findLine(item.path);
    return line ? { ...item, message: `Line ${line}: ${item.message}` } : item;
  });
  const renderResetButton = (label: string) => (
    <Button small onClick={() => update((draft) => setYamlInput(draft, rootPointer, undefined))}>
      {label}
    </Button>
  );
  return (
    <section className="card yaml-view" aria-label="YAML" data-pointer={rootPointer}>
      <p className="muted">Edit the draft here, or paste a manifest or a Helm values file. Comments are not saved.</p>
      <MaskedValuesNotice body={draft.base.gitlab} />
      <YamlEditor
        {...yaml}
        pointer={rootPointer}
        label="The draft as YAML"
        invalid={Boolean(yamlInput?.error)}
        size="large"
      />
      {yamlInput?.error ? (
        <Notice
          variant="bad"
          title="This YAML cannot be parsed"
          action={renderResetButton('Go back to the last valid draft')}
        >
          {formatSentence(yamlInput.error)}
        </Notice>
      ) : (
        <FieldErrorList fieldErrors={fieldErrors} onShow={onShow} findLine={findLine} />
      )}
      {!yamlInput?.error && lineWarnings.length > 0 && (
        <div className="remarks" role="group" aria-label="Warnings" tabIndex={0}>
          <WarningList warnings={lineWarnings} />
        </div>
      )}
      {yamlInput?.notes && yamlInput.notes.length > 0 && (
        <Notice action={renderResetButton('Show the whole draft')}>{yamlInput.notes.join(' ')}</Notice>
      )}
    </section>
  );
}
