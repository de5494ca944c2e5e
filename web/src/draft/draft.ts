import { getContent } from '../api/content';
import type { LineWarning } from '../api/operations';
import { parts } from '../api/parts';
import type { Addon, Address, Body, ByPart, Part, PartResult } from '../api/types';
import { compactValue, setAtPath } from '../json/edit';
import { buildObject, isEqual, isObject, type Json, type JsonObject, type Path } from '../json/value';

/** The editable fields (spec and labels) of each part. The first key of a path into it is the part. */
export type Contents = ByPart<JsonObject>;

/** The state of a YAML editor. `value` is set in the state "parsed", and `error` in the state "invalid". */
export interface YamlInput {
  text: string;
  state: 'pending' | 'parsed' | 'invalid';
  value?: Json;
  error?: string;
  notes?: string[];
  /** Warnings about unquoted scalars that parse to an unexpected type or value. */
  warnings?: LineWarning[];
}

export interface Draft extends Address {
  /** The parts as read from the cluster. A part that is only in `edits` is to be created. */
  base: ByPart<Body>;
  /** The desired contents of the parts. A part that is only in `base` is to be deleted. */
  edits: Contents;
  /** The values of disabled add-ons and components, restored on enabling. Keys are paths such as "a/b". */
  disabledValues: JsonObject;
  /** Add-ons that were disabled along with their dependency, and are enabled again with it. */
  dependents?: Addon[];
  /** Keyed by JSON pointer into `edits`. The empty pointer is the YAML view. */
  yamlInputs: Record<string, YamlInput>;
  /** A part whose write failed and may be partial. The next save sends it even if it is unchanged (A7). */
  unfinished?: Part;
  /** The snapshot sent by a save that has no response yet. The cluster may or may not have stored it. */
  inFlight?: InFlightSave;
  /** The parts that earlier, interrupted saves of this draft wrote. */
  saved?: PartResult[];
  /** The name and annotations of each add-on that was deleted, for when the draft creates it again. */
  restore?: ByPart<JsonObject>;
  /** For a duplicate: the digest of the source instance, and notes on the omitted fields. */
  copied?: { source: string; notes: string[] };
}

export type InFlightSave = Pick<Draft, 'namespace' | 'name' | 'base' | 'edits' | 'unfinished'>;

function mapParts(bodies: ByPart<JsonObject>, transform: (body: JsonObject, part: Part) => Json): Contents {
  return buildObject(parts.map((part) => [part, bodies[part] && transform(bodies[part], part)]));
}

export function getContents(bodies: ByPart<JsonObject>): Contents {
  return mapParts(bodies, getContent);
}

export function createDraft({ namespace, name }: Address, base: ByPart<Body> = {}): Draft {
  return { namespace, name, base, edits: { gitlab: {}, ...getContents(base) }, disabledValues: {}, yamlInputs: {} };
}

export function getAddress({ namespace, name }: Address): Address {
  return { namespace, name };
}

/** Returns `draft` with one field set to `value`, or cleared if `value` is undefined. */
export function setField(draft: Draft, [part, ...path]: Path, value: Json): Draft {
  const key = part as Part;
  const stored = getContents(draft.base)[key];
  return { ...draft, edits: { ...draft.edits, [key]: toContent(setAtPath(draft.edits[key], path, value, stored)) } };
}

/** Returns `draft.edits` without empty list items, as a save sends them. */
export function getCompactedEdits(draft: Draft): Contents {
  return mapParts(draft.edits, (content, part) => toContent(compactValue(content, draft.base[part])));
}

function toContent(value: Json): JsonObject {
  return isObject(value) ? value : {};
}

export function isDirty(draft: Draft): boolean {
  if (Object.values(draft.yamlInputs).some(({ state }) => state !== 'parsed')) return true;
  if (draft.inFlight) return true;
  if (draft.unfinished) return true;
  if (!draft.base.gitlab && draft.name !== '') return true;
  return !isEqual(getCompactedEdits(draft), { gitlab: {}, ...getContents(draft.base) });
}

/** Formats an address for use in a sentence, such as "gl in the namespace team". */
export function formatDraftName({ namespace, name }: Address): string {
  return `${name || 'a new instance'}${namespace && ` in the namespace ${namespace}`}`;
}
