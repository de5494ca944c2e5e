// The only module that refers to spec fields by name. A hint only orders and labels: the served schema decides which
// fields exist, and fields without a hint are rendered last.
import { isAddon } from '../../api/parts';
import type { Part } from '../../api/types';
import type { Path } from '../../json/value';
import { orbit, siphon } from './addons';
import type { Hint } from './hint';
import { gitlab } from './instance';
import type { SectionId } from './sections';

export type { Alternative, Hint } from './hint';
export type { SectionId } from './sections';

export const hints: Record<Part, Hint> = {
  gitlab: { fields: gitlab },
  siphon: { fields: siphon },
  orbit: { fields: orbit },
};

export function getSectionId([part, key]: Path): SectionId {
  if (isAddon(part)) return part;
  if (key === undefined || key === 'name' || key === 'namespace') return 'basics';
  return hints.gitlab.fields?.[key]?.section ?? 'other';
}
