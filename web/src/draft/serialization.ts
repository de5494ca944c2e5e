// The JSON format of a draft in sessionStorage. Its keys and state names are fixed, so that a draft stored by an
// earlier release still opens.
import { parseJson, toJson } from '../json/text';
import { getCompactedEdits, type Draft, type YamlInput } from './draft';

const serializedStates = { pending: 'unread', parsed: 'read', invalid: 'refused' } as const;
const statesBySerializedName = { unread: 'pending', read: 'parsed', refused: 'invalid' } as const;

interface SerializedYamlInput extends Omit<YamlInput, 'state' | 'warnings'> {
  state: keyof typeof statesBySerializedName;
  advice?: YamlInput['warnings'];
}

interface SerializedDraft extends Omit<Draft, 'disabledValues' | 'dependents' | 'yamlInputs' | 'inFlight'> {
  parked: Draft['disabledValues'];
  followers?: Draft['dependents'];
  typed: Record<string, SerializedYamlInput>;
  sent?: Draft['inFlight'];
}

function mapValues<From, To>(record: Record<string, From>, transform: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, transform(value)]));
}

function serializeYamlInput({ state, warnings, ...fields }: YamlInput): SerializedYamlInput {
  return { ...fields, state: serializedStates[state], advice: warnings };
}

function deserializeYamlInput({ state, advice, ...fields }: SerializedYamlInput): YamlInput {
  return { ...fields, state: statesBySerializedName[state], warnings: advice };
}

/** Serializes `draft`, without the empty list items of its edits. */
export function serializeDraft(draft: Draft): string {
  const { disabledValues, dependents, yamlInputs, inFlight, ...fields } = draft;
  return toJson({
    ...fields,
    edits: getCompactedEdits(draft),
    parked: disabledValues,
    followers: dependents,
    typed: mapValues(yamlInputs, serializeYamlInput),
    sent: inFlight,
  } satisfies SerializedDraft);
}

export function parseDraftJson(text: string): Draft {
  const { parked, followers, typed, sent, ...fields } = parseJson(text) as unknown as SerializedDraft;
  return {
    ...fields,
    disabledValues: parked,
    dependents: followers,
    yamlInputs: mapValues(typed, deserializeYamlInput),
    inFlight: sent,
  };
}
