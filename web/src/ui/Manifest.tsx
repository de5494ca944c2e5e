import { Download } from 'lucide-react';
import { useRef } from 'react';
import { Button } from './Button';
import { CopyButton } from './CopyButton';

/** Displays `text`, with buttons to copy it and to download it as `fileName`. */
export function Manifest({ text, fileName }: { text: string; fileName: string }) {
  const code = useRef<HTMLPreElement>(null);

  function downloadFile() {
    const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
    Object.assign(document.createElement('a'), { href, download: fileName }).click();
    URL.revokeObjectURL(href);
  }
  return (
    <div className="manifest">
      <div className="manifest-head">
        <code>{fileName}</code>
        <div className="actions">
          <CopyButton text={text} source={code} />
          <Button small icon={Download} onClick={downloadFile}>
            Download
          </Button>
        </div>
      </div>
      <pre ref={code} tabIndex={0} role="group" aria-label={fileName}>
        {text}
      </pre>
    </div>
  );
}
