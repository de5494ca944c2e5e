import { lazy, Suspense } from 'react';
import { joinClassNames } from './classNames';
import { Loading } from './Loading';

export interface EditorProps {
  label: string;
  text: string;
  onText: (text: string) => void;
  invalid: boolean;
  size: 'small' | 'medium' | 'large';
}

/** The fallback if the CodeMirror chunk cannot be fetched, as while Bridge restarts. */
function PlainEditor({ label, text, onText, invalid, size }: EditorProps) {
  return (
    <textarea
      className={joinClassNames('code-editor', size)}
      aria-label={label}
      aria-invalid={invalid}
      spellCheck={false}
      value={text}
      onChange={({ target }) => onText(target.value)}
    />
  );
}

const Editor = lazy(() => import('./CodeMirror').catch(() => ({ default: PlainEditor })));

/** A YAML editor. CodeMirror is half of the JavaScript, so it is loaded on first render. */
export function CodeEditor(props: EditorProps) {
  return (
    <Suspense fallback={<Loading />}>
      <Editor {...props} />
    </Suspense>
  );
}
