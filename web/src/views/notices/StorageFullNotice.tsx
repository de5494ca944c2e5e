import { Notice } from '../../ui/Notice';

export function StorageFullNotice() {
  return (
    <Notice variant="warn" title="The browser’s storage is full">
      A reload would lose your latest edits. Save this draft, or save or discard another one in this tab.
    </Notice>
  );
}
