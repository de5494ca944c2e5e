// Replaces the field names and tags in the messages of the CRD's cross-field rules with the form's labels.
import { getPropertySchema, type Schemas } from '../api/schema';
import type { Path } from '../json/value';
import { listAlternatives } from './alternativeValues';
import { getChildField, getFieldAtPath, type FieldSpec } from './spec';

const quoteLabel = (label: string) => `“${label}”`;

function replaceNamesWithLabels(group: FieldSpec, message: string, key?: string): string {
  const choices = listAlternatives(group);
  const getFieldLabel = (name: string) =>
    getPropertySchema(group.schema, name) ? quoteLabel(getChildField(group, name).label) : name;
  const getChoiceLabelByField = (name: string) => {
    const choice = choices.find(({ fields }) => fields.includes(name));
    return choice ? quoteLabel(choice.label) : getFieldLabel(name);
  };
  const getChoiceLabelByTag = (tag: string) => {
    const tagged = choices.filter((choice) => choice.tag === tag);
    const choice = tagged.find(({ fields }) => fields.includes(key ?? '')) ?? tagged[0];
    return choice ? quoteLabel(choice.label) : tag;
  };
  const replaceOptionValue = (match: string, name: string, value: string) => {
    const option = getChildField(group, name).hint.options?.[value];
    return option ? `with the ${name} ${quoteLabel(option)}` : match;
  };
  return message
    .replace(/^the type \w+ needs(?= exactly one of)/, 'set')
    .replace(/(?<=^set (?:exactly|at most) one of ).*/, (list) => list.replace(/\w+/g, getChoiceLabelByField))
    .replace(/(?<=with )the types? (.*)/, (match, tags: string) =>
      choices.length > 0 ? tags.replace(/\w+/g, getChoiceLabelByTag) : match,
    )
    .replace(/with the (\w+) (\w+)$/, replaceOptionValue)
    .replace(/(?<=when )\w+(?= is set)/, getFieldLabel);
}

/** Returns a rule's `message` with the form's labels. Any other message is returned unchanged. */
export function relabelMessage(path: Path, message: string, schemas: Schemas): string {
  // A rule is reported at its group, or at one of that group's fields.
  const isGroupError = /one of/.test(message) || path.length === 1;
  return replaceNamesWithLabels(getFieldAtPath(isGroupError ? path : path.slice(0, -1), schemas), message, path.at(-1));
}
