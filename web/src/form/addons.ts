import { addons } from '../api/parts';
import type { Schema, Schemas } from '../api/schema';
import type { Addon } from '../api/types';
import { getContents, type Draft } from '../draft/draft';
import { clearYamlInputs } from '../draft/yaml';
import { buildObject, isEmpty, omitKeys, setKey, type JsonObject } from '../json/value';
import { hints, type Hint } from './hints';

/** The add-on that each add-on requires. */
export const addonDependencies: Record<Addon, Addon | undefined> = { siphon: undefined, orbit: 'siphon' };

export const listDependents = (addon: Addon) => addons.filter((other) => addonDependencies[other] === addon);

/** Enables `addon`, its dependency, and the dependents that were disabled along with it. */
export function enableAddon(draft: Draft, addon: Addon, schemas: Schemas): Draft {
  const nextDraft = addonDependencies[addon] ? enableAddon(draft, addonDependencies[addon], schemas) : draft;
  if (nextDraft.edits[addon]) return nextDraft;
  const content =
    nextDraft.disabledValues[addon] ??
    getContents(nextDraft.base)[addon] ??
    buildInitialValues(hints[addon], schemas[addon], nextDraft.edits);
  const dependents = nextDraft.dependents?.filter((other) => other !== addon);
  return listDependents(addon)
    .filter((other) => dependents?.includes(other))
    .reduce<Draft>((draft, other) => enableAddon(draft, other, schemas), {
      ...nextDraft,
      edits: setKey(nextDraft.edits, addon, content),
      dependents,
    });
}

/** Disables `addon` and the add-ons that depend on it. */
export function disableAddon(draft: Draft, addon: Addon): Draft {
  if (!draft.edits[addon]) return draft;
  const dependents = listDependents(addon).filter((other) => draft.edits[other]);
  const nextDraft = dependents.reduce(disableAddon, draft);
  return {
    ...clearYamlInputs(nextDraft, `/${addon}`),
    edits: omitKeys(nextDraft.edits, [addon]),
    disabledValues: { ...nextDraft.disabledValues, [addon]: nextDraft.edits[addon] },
    dependents: [...(nextDraft.dependents ?? []), ...dependents],
  };
}

/** Builds a new add-on's values from the `prefill` hints, for the fields that `schema` defines. */
function buildInitialValues(hint: Hint, schema: Schema, draftContents: JsonObject): JsonObject {
  return buildObject(
    Object.entries(hint.fields ?? {}).map(([key, field]) => {
      const fieldSchema = schema.properties?.[key];
      const value =
        fieldSchema &&
        (field.prefill ? field.prefill(draftContents) : buildInitialValues(field, fieldSchema, draftContents));
      return [key, isEmpty(value) ? undefined : value];
    }),
  );
}
