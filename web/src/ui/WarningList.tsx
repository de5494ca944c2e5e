import { TriangleAlert } from 'lucide-react';
import { Command } from './Command';
import { ReadMore } from './ReadMore';

/** A non-blocking warning, with an optional command that fixes it and a documentation link. */
export interface Warning {
  message: string;
  command?: string;
  link?: string;
}

export function WarningList({ warnings }: { warnings: Warning[] }) {
  return warnings.map(({ message, command, link }, i) => (
    <div className="message warn advice" key={i}>
      <TriangleAlert role="img" aria-hidden={false} aria-label="Warning" />
      <div>
        <p>
          {message}
          <ReadMore link={link} />
        </p>
        {command && <Command text={command} />}
      </div>
    </div>
  ));
}
