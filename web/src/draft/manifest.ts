// Converts a draft to manifests for the YAML view, and applies the server's parse result to a draft.
import type { ParsedDraft } from '../api/operations';
import { addons, partNames, parts } from '../api/parts';
import { buildObject, omitKeys, type JsonObject, type Path } from '../json/value';
import { getCompactedEdits, getContents, setField, type Draft } from './draft';

const apiVersion = 'apps.gitlab.com/v2alpha1';

export const valuesPath = ['gitlab', 'chart', 'values'];

/** Converts a draft path to the path of the same field in the part's manifest. */
export function toManifestPath([, ...path]: Path): Path {
  return [['name', 'namespace', 'labels'].includes(path[0] ?? '') ? 'metadata' : 'spec', ...path];
}

export function toManifests(draft: Draft): JsonObject[] {
  const contents = getCompactedEdits(draft);
  return parts.flatMap((part) => {
    const content = contents[part];
    if (!content) return [];
    const name = part === 'gitlab' ? draft.name : undefined;
    const namespace = part === 'gitlab' ? draft.namespace : undefined;
    const metadata = buildObject(Object.entries({ name, namespace, labels: content.labels }));
    const metadataField = Object.keys(metadata).length > 0 ? { metadata } : {};
    return [{ apiVersion, kind: partNames[part].kind, ...metadataField, spec: omitKeys(content, ['labels']) }];
  });
}

/** Applies parsed manifests or Helm values to `draft`. `notes` describes any input that was ignored. */
export function applyParsedYaml(draft: Draft, parsed: ParsedDraft): { draft: Draft; notes: string[] } {
  const notes = [...parsed.notes];
  if (parsed.values) return { draft: setField(draft, valuesPath, parsed.values), notes };

  let { name = draft.name, namespace = draft.namespace } = parsed;
  if (draft.base.gitlab && (name !== draft.name || namespace !== draft.namespace)) {
    notes.push(`An instance cannot be renamed or moved, so this still edits ${draft.namespace}/${draft.name}.`);
    ({ name, namespace } = draft);
  }
  const edits = { gitlab: draft.edits.gitlab, ...getContents(parsed.parts) };
  // As with kubectl apply, omitting a stored add-on does not delete it.
  for (const addon of addons.filter((addon) => draft.base[addon] && draft.edits[addon] && !edits[addon])) {
    edits[addon] = draft.edits[addon];
    notes.push(`${partNames[addon].title} is not in this text, and stays. To remove it, switch it off in the form.`);
  }
  return { draft: { ...draft, name, namespace, edits }, notes };
}
