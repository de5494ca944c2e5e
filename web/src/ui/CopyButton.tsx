import { Check, Copy } from 'lucide-react';
import { useState, type RefObject } from 'react';
import { Button } from './Button';

/** Copies a text that is shown in the element `source`. */
export function CopyButton({ text, source }: { text: string; source: RefObject<HTMLElement | null> }) {
  const [copied, setCopied] = useState<string>();
  async function copyText() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // The Clipboard API needs a secure context. Select the text, so that the user can copy it by keyboard.
      if (source.current) getSelection()?.selectAllChildren(source.current);
    }
  }
  return (
    <Button small icon={copied === text ? Check : Copy} onClick={() => void copyText()}>
      {copied === text ? 'Copied' : 'Copy'}
    </Button>
  );
}
