import type { Json, JsonObject } from '../../json/value';
import type { SectionId } from './sections';

export interface Alternative {
  label: string;
  help?: string;
  /** The fields that belong to this alternative. */
  fields: string[];
  /** The value of the group's `tagField` for this alternative. */
  tag?: string;
  /** True if all of its fields are optional. */
  optional?: boolean;
}

export interface Hint {
  label?: string;
  /** The field is an instance's version, and its label depends on the CRD's version numbering. */
  usesVersionLabel?: boolean;
  /** The field spans the full row. */
  wide?: boolean;
  /** The form section. Only for top-level fields of an instance. */
  section?: SectionId;
  /** open: an optional group that starts expanded. flat: a group with no heading. collapsed: rarely changed. */
  display?: 'open' | 'flat' | 'collapsed';
  /** The field is the name of a Secret. */
  secretName?: boolean;
  /** The value of a component's `enabled` field if the spec omits it. */
  enabledByDefault?: boolean;
  /** Labels for the values of an enum. */
  options?: Record<string, string>;
  alternatives?: Alternative[];
  tagField?: string;
  /** Returns the initial value for a new add-on, from the rest of the draft. */
  prefill?: (draft: JsonObject) => Json;
  /** Hints for a group's fields, in the order in which they are shown. */
  fields?: Record<string, Hint>;
  /** The hint for each item of a list. */
  item?: Hint;
}

// Hints that the instance and its add-ons share.
export const collapsed: Hint = { display: 'collapsed' };
export const password: Hint = { label: 'Password' };
export const nameFirst: Hint = { fields: { name: {}, key: {}, kind: collapsed } };

const staticAlternatives: Alternative[] = [
  { label: 'Exact version', help: 'Changes only when you upgrade', tag: 'Static', fields: ['version'] },
  { label: 'Exact chart version', help: 'By the chart’s number', tag: 'Static', fields: ['chartVersion'] },
  { label: 'From a ConfigMap', help: 'Shared by several resources', tag: 'Static', fields: ['versionRef'] },
];
export const buildVersionHint = (exactVersionHint: Hint, ...channels: Alternative[]): Hint => ({
  tagField: 'type',
  alternatives: [...staticAlternatives, ...channels],
  fields: {
    version: exactVersionHint,
    versionRef: { label: 'ConfigMap', ...nameFirst },
    minor: { label: 'Minor release' },
    major: { label: 'Within major release' },
  },
});
