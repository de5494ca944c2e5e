import { CircleAlert, CircleCheck, CircleDashed, Info, LoaderCircle, TriangleAlert } from 'lucide-react';
import type { StatusVariant } from '../model/health';
import { joinClassNames } from './classNames';

const icons = {
  good: CircleCheck,
  busy: LoaderCircle,
  warn: TriangleAlert,
  bad: CircleAlert,
  neutral: CircleDashed,
  info: Info,
};

export function StatusIcon({ variant }: { variant: StatusVariant | 'info' }) {
  const Icon = icons[variant];
  return <Icon className={joinClassNames('tone-icon', variant, variant === 'busy' && 'spin')} />;
}
