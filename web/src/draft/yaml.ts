// The text of the YAML editors. The server parses it, and the result is applied to the draft or stored as an error.
import { parseDraft, parseYaml } from '../api/operations';
import { isOutage, toProblem } from '../api/problem';
import { fromPointer } from '../json/pointer';
import { getAtPath, isEmpty, type Json } from '../json/value';
import { isNamespaceName } from '../model/names';
import type { Store } from '../store';
import { setField, type Draft, type YamlInput } from './draft';
import { applyParsedYaml, toManifests } from './manifest';

/** The JSON pointer of the YAML editor for the whole draft. */
export const rootPointer = '';

export function setYamlInput(draft: Draft, pointer: string, yamlInput: YamlInput | undefined): Draft {
  const otherInputs = Object.entries(draft.yamlInputs).filter(([key]) => key !== pointer);
  return { ...draft, yamlInputs: Object.fromEntries(yamlInput ? [...otherInputs, [pointer, yamlInput]] : otherInputs) };
}

/** Deletes the YAML inputs at and below `pointer`, for when their fields are removed. */
export function clearYamlInputs(draft: Draft, pointer: string): Draft {
  const otherInputs = Object.entries(draft.yamlInputs).filter(([key]) => !`${key}/`.startsWith(`${pointer}/`));
  return { ...draft, yamlInputs: Object.fromEntries(otherInputs) };
}

/** Returns the YAML documents of the editor at `pointer`. */
export function getYamlDocuments(draft: Draft, pointer: string): Json[] {
  if (pointer === rootPointer) return toManifests(draft);
  const value = getAtPath(draft.edits, fromPointer(pointer));
  return value === undefined ? [] : [value];
}

/** Sends `text` to the server for parsing, and returns a function that applies the result to a draft. */
async function parseYamlInput(draft: Draft, pointer: string, text: string) {
  if (pointer === rootPointer) {
    // The server rejects an invalid namespace parameter, and `text` may be about to replace that namespace.
    const parsed = await parseDraft(text, { namespace: [draft.namespace].filter(isNamespaceName), name: draft.name });
    return (draft: Draft) => ({ ...applyParsedYaml(draft, parsed), warnings: parsed.advice });
  }
  const { documents, advice: warnings } = text.trim() ? await parseYaml(text) : { documents: [] };
  const [value, extraDocument] = documents.filter((document) => document !== null);
  if (extraDocument !== undefined) throw new Error('This field accepts only one YAML document. Remove the line “---”.');
  return (draft: Draft) => ({
    draft: setField(draft, fromPointer(pointer), isEmpty(value) ? undefined : value),
    notes: [],
    warnings,
  });
}

/** Parses each pending YAML input into the draft. Throws during an outage, and leaves the input pending. */
export async function parsePendingYaml(store: Store<Draft>): Promise<void> {
  for (const [pointer, yamlInput] of Object.entries(store.get().yamlInputs)) {
    if (yamlInput.state !== 'pending') continue;
    const { text } = yamlInput;
    const updateIfInputUnchanged = (applyInput: (draft: Draft) => Draft) =>
      store.update((draft) => (draft.yamlInputs[pointer] === yamlInput ? applyInput(draft) : draft));
    try {
      const applyInput = await parseYamlInput(store.get(), pointer, text);
      updateIfInputUnchanged((before) => {
        const { draft, notes, warnings } = applyInput(before);
        return setYamlInput(draft, pointer, {
          text,
          state: 'parsed',
          value: getYamlDocuments(draft, pointer),
          notes,
          warnings,
        });
      });
    } catch (error) {
      if (isOutage(error)) throw error;
      updateIfInputUnchanged((draft) =>
        setYamlInput(draft, pointer, { text, state: 'invalid', error: toProblem(error).message }),
      );
    }
  }
}
