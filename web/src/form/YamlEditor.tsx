import { setYamlInput } from '../draft/yaml';
import { CodeEditor, type EditorProps } from '../ui/CodeEditor';
import { Loading } from '../ui/Loading';
import { QueryFailure } from '../ui/QueryFailure';
import { useForm } from './context';

interface Props extends Pick<EditorProps, 'label' | 'invalid' | 'size'> {
  pointer: string;
  /** The result of useYamlText, which is undefined while it loads. */
  text: string | undefined;
  error: Error | null;
}

/** The YAML editor for the draft's value at `pointer`. */
export function YamlEditor({ pointer, text, error, ...editor }: Props) {
  const { update } = useForm();
  if (text === undefined) return error ? <QueryFailure subject="the YAML" error={error} /> : <Loading />;
  const setText = (text: string) => update((draft) => setYamlInput(draft, pointer, { text, state: 'pending' }));
  return <CodeEditor {...editor} text={text} onText={setText} />;
}
