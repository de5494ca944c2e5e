import type { ReactNode } from 'react';
import type { StatusVariant } from '../model/health';
import { joinClassNames } from './classNames';
import { RelativeTime } from './RelativeTime';
import { StatusIcon } from './StatusIcon';

interface HeadlineProps {
  variant: StatusVariant;
  title: string;
  detail?: string;
  since?: string;
  action?: ReactNode;
}

/** A one-line status at the top of a card. Changes are announced to screen readers. */
export function Headline({ variant, title, detail, since, action }: HeadlineProps) {
  return (
    <div className={joinClassNames('headline', variant)}>
      <span className="headline-icon">
        <StatusIcon variant={variant} />
      </span>
      <div aria-live="polite">
        <h2>{title}</h2>
        {detail && <p>{detail}</p>}
        {since && (
          <small aria-live="off">
            Since <RelativeTime time={since} />
          </small>
        )}
      </div>
      {action}
    </div>
  );
}
