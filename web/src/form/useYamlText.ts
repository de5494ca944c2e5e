import { useQuery } from '@tanstack/react-query';
import { formatYaml } from '../api/operations';
import { getYamlDocuments } from '../draft/yaml';
import { toJson } from '../json/text';
import { isEqual } from '../json/value';
import { useForm } from './context';

/** Returns the YAML at `pointer`. The user's text, with its comments, is used while it parses to the draft's value. */
export function useYamlText(pointer: string) {
  const { draft } = useForm();
  const documents = getYamlDocuments(draft, pointer);
  const yamlInput = draft.yamlInputs[pointer];
  const inputText =
    yamlInput && (yamlInput.state !== 'parsed' || isEqual(yamlInput.value, documents)) ? yamlInput.text : undefined;
  const { data, error } = useQuery({
    queryKey: ['yaml', inputText === undefined ? toJson(documents) : ''],
    queryFn: async () => (await Promise.all(documents.map(formatYaml))).join('---\n'),
    enabled: inputText === undefined,
    staleTime: Infinity,
  });
  return { text: inputText ?? data, error };
}
