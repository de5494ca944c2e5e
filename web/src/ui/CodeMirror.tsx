import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { foldGutter, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { searchKeymap } from '@codemirror/search';
import { Transaction } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { joinClassNames } from './classNames';
import type { EditorProps } from './CodeEditor';

// Exported from here, so that the parser is in the same chunk as the editor.
export { createLineFinder as lineFinder } from './yamlLines';

const appearance = [
  EditorView.theme({
    '&': { height: '100%', color: 'var(--text)' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.6' },
    '.cm-content': { caretColor: 'var(--text)', padding: '10px 0' },
    '.cm-gutters': { background: 'var(--inset)', color: 'var(--muted)', border: 'none', paddingLeft: '6px' },
    '.cm-line': { paddingLeft: '12px' },
    '.cm-panels, .cm-foldPlaceholder': { background: 'var(--inset)', color: 'var(--text)', borderColor: 'var(--line)' },
    '.cm-button, .cm-textfield': { background: 'var(--surface)', border: '1px solid var(--edge)', borderRadius: '4px' },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: 'var(--accent-text)' },
      { tag: tags.string, color: 'var(--good)' },
      { tag: [tags.comment, tags.meta, tags.punctuation], color: 'var(--muted)' },
    ]),
  ),
];

// By default, Chromium replaces highlighted text using an inline style, which the Content-Security-Policy forbids.
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== 'insertText' || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
    return true;
  },
});

// The Tab key is not bound, so that it moves the focus and the editor is not a keyboard trap.
const behavior = [
  yaml(),
  history(),
  typeOverSelection,
  lineNumbers(),
  foldGutter(),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
];

export default function CodeMirror({ label, text, onText, invalid, size }: EditorProps) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const emitText = useEffectEvent(onText);

  useLayoutEffect(() => {
    if (!host.current) return;
    // In a shadow root, CodeMirror uses adopted style sheets. Elsewhere it adds a <style>, which the CSP forbids.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: 'open' });
    const onChange = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (docChanged && !transactions.some((change) => change.annotation(Transaction.remote)))
        emitText(state.doc.toString());
    });
    const attributes = EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' });
    view.current = new EditorView({ root, parent: root, extensions: [appearance, behavior, attributes, onChange] });
    return () => view.current?.destroy();
  }, [label]);

  useLayoutEffect(() => {
    const currentDocument = view.current?.state.doc;
    if (!currentDocument || currentDocument.toString() === text) return;
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
    view.current?.dispatch({ changes: { from: 0, to: currentDocument.length, insert: text }, annotations });
  }, [label, text]);

  useEffect(() => {
    // The form focuses the host element on an error, so its focus() delegates to the editor view.
    if (host.current) host.current.focus = () => view.current?.focus();
  }, []);

  return <div ref={host} className={joinClassNames('code-editor', size, invalid && 'invalid')} />;
}
