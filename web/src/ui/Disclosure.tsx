import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';

interface Props {
  summary: string;
  /** A preview of the content, displayed while collapsed. */
  note?: string;
  /** If omitted, the component is uncontrolled. */
  open?: boolean;
  onToggle?: (open: boolean) => void;
  children: ReactNode;
}

export function Disclosure({ summary, note, children, ...controlled }: Props) {
  const [ownState, setOwnState] = useState(false);
  const { open = ownState, onToggle = setOwnState } = controlled;
  return (
    <div className="disclosure">
      <button type="button" aria-expanded={open} onClick={() => onToggle(!open)}>
        <ChevronRight />
        {summary}
        {note && !open && <span className="note">{note}</span>}
      </button>
      {open && children}
    </div>
  );
}
