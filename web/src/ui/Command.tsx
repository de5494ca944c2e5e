import { useRef } from 'react';
import { CopyButton } from './CopyButton';

/** A copyable shell command. Each word is a span, so that a line does not wrap after the dash of a flag. */
export function Command({ text }: { text: string }) {
  const code = useRef<HTMLElement>(null);
  return (
    <div className="command">
      <code ref={code}>{text.split(/( )/).map((word, i) => (word === ' ' ? word : <span key={i}>{word}</span>))}</code>
      <CopyButton text={text} source={code} />
    </div>
  );
}
