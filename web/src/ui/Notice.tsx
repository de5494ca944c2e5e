import type { ReactNode } from 'react';
import type { StatusVariant } from '../model/health';
import { joinClassNames } from './classNames';
import { StatusIcon } from './StatusIcon';

interface NoticeProps {
  variant?: StatusVariant | 'info';
  title?: string;
  action?: ReactNode;
  /** Scrolls the notice into view on mount, because the button that caused it may be far away. */
  scrollOnMount?: boolean;
  children?: ReactNode;
}

const scrollIntoView = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'center' });

export function Notice({ variant = 'info', title, action, scrollOnMount, children }: NoticeProps) {
  return (
    <div
      className={joinClassNames('notice', variant)}
      role={variant === 'bad' ? 'alert' : 'status'}
      ref={scrollOnMount ? scrollIntoView : undefined}
    >
      <StatusIcon variant={variant} />
      <div className="notice-text">
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
      {action && <div className="actions">{action}</div>}
    </div>
  );
}
