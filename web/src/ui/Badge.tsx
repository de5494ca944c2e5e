import type { ReactNode } from 'react';
import type { StatusVariant } from '../model/health';
import { joinClassNames } from './classNames';

export function Badge({ variant, children }: { variant: StatusVariant | 'info'; children: ReactNode }) {
  return <span className={joinClassNames('badge', variant)}>{children}</span>;
}
