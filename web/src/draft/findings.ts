// Findings about a draft: failed checks, and YAML scalars that parse to an unexpected type. None blocks a save.
import { partByKind } from '../api/parts';
import type { Check } from '../api/types';
import { fromPointer } from '../json/pointer';
import { isEqual, type Path } from '../json/value';
import { formatSentence } from '../model/text';
import type { Warning } from '../ui/WarningList';
import type { Draft } from './draft';
import { getYamlDocuments } from './yaml';

export interface Finding extends Warning {
  /** The code of the server's check. */
  code?: Check['code'];
  /** The field's path, starting with the part. It is empty for the YAML of the whole draft. */
  path: Path;
  /** The line number in the YAML input at `path`. */
  line?: number;
  /** True if no form field corresponds to `path`. */
  hasNoField?: boolean;
}

export const isFailedCheck = ({ state }: Check) => state !== 'ok' && state !== 'unknown';

export function convertCheckToFinding({ code, kind, pointer, message, command, link }: Check): Finding {
  // Bridge sets the link fields itself, so the form has no field for them.
  const hasNoField = !pointer || code === 'link';
  const path = [partByKind[kind], ...(hasNoField ? [] : fromPointer(pointer))];
  return { code, path, hasNoField, message: formatSentence(message), command, link };
}

/** Returns the warnings of each YAML input whose parsed value still equals the draft's value. */
export function listYamlFindings(draft: Draft): Finding[] {
  return Object.entries(draft.yamlInputs).flatMap(([pointer, { warnings, value }]) =>
    warnings?.length && isEqual(value, getYamlDocuments(draft, pointer))
      ? warnings.map(({ line, message }) => ({ path: fromPointer(pointer), line, message: formatSentence(message) }))
      : [],
  );
}
