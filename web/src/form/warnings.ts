// Maps findings to form fields, and decides when they are visible.
import type { Schemas } from '../api/schema';
import type { Check, Part } from '../api/types';
import type { Contents, Draft } from '../draft/draft';
import { namePath } from '../draft/fieldErrors';
import { convertCheckToFinding, isFailedCheck, listYamlFindings, type Finding } from '../draft/findings';
import { getFormValues } from '../draft/validate';
import { getAtPath, getChild, isEqual, type Path } from '../json/value';
import { getSectionId, type SectionId } from './hints';
import { getNestedField, getRootField } from './spec';
import { selectWidget } from './widget';

export interface FieldWarning extends Finding {
  /** The path of the field that displays the warning: its own, or the closest rendered ancestor. */
  fieldPath: Path;
}

/**
 * The instance's check that fails when an add-on is enabled. It is displayed immediately, also at the add-on's switch.
 */
export const addonPrerequisiteCode: Check['code'] = 'no-clickhouse';

/** Returns `path`, or the path of its closest ancestor that the form renders. */
export function findVisibleFieldPath(path: Path, draft: Draft, schemas: Schemas): Path {
  const [part, ...keys] = path;
  if (isEqual([...path], namePath) && !draft.base.gitlab) return path;
  let field = getRootField(part as Part, schemas);
  for (const key of keys) {
    const value = getAtPath(draft.edits, field.path);
    const widget = selectWidget(field, value);
    const next = getNestedField(field, key);
    const isEnabled = (getChild(value, 'enabled') ?? field.hint.enabledByDefault) === true;
    const isExpanded =
      widget === 'component' ? isEnabled && key !== 'enabled' : widget === 'group' || widget === 'list';
    // A field with no value may be inside a group that is closed, or belong to an alternative that is not chosen.
    const isAlwaysVisible = field.path.length === 1 || (field.hint.display === 'flat' && !field.hint.alternatives);
    const isVisible = getChild(value, key) === undefined ? isAlwaysVisible && next.schema : key !== field.hint.tagField;
    if (!isExpanded && field.path.length > 1) break;
    if (!isVisible) break;
    field = next;
  }
  return field.path;
}

/**
 * Lists the warnings to display. A warning is omitted once its field differs from `checkedValues`. Warnings about a new
 * part's empty fields appear only where `isSectionVisited` is true, so that an empty form has none.
 */
export function listVisibleWarnings(
  draft: Draft,
  schemas: Schemas,
  { checks, checkedValues }: { checks: Check[]; checkedValues: Contents },
  isSectionVisited: (section: SectionId) => boolean,
): FieldWarning[] {
  const values = getFormValues(draft);
  const currentFindings = checks
    // No form field can resolve the "operator" and "link" checks.
    .filter((check) => isFailedCheck(check) && check.code !== 'operator' && check.code !== 'link')
    .map(convertCheckToFinding)
    .filter(({ code, path }) => {
      const part = path[0] as Part;
      const value = getAtPath(values, path);
      const isApplicable =
        code === addonPrerequisiteCode ||
        draft.base[part] !== undefined ||
        (path.length > 1 && value !== undefined) ||
        isSectionVisited(getSectionId(path));
      if (!isApplicable || !values[part]) return false;
      return path.length === 1 || isEqual(value, getAtPath(checkedValues, path));
    });
  return [
    ...listYamlFindings(draft).map((warnings) => ({ ...warnings, fieldPath: warnings.path })),
    ...currentFindings.map((warnings) => ({
      ...warnings,
      fieldPath: findVisibleFieldPath(warnings.path, draft, schemas),
    })),
  ];
}
