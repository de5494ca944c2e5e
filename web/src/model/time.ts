import { formatCount } from './text';

const units = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

export function formatRelativeTime(time: string, now: number): string {
  const seconds = (now - Date.parse(time)) / 1000;
  const unit = units.find(([, unitSeconds]) => seconds >= unitSeconds);
  return unit ? `${formatCount(Math.floor(seconds / unit[1]), unit[0])} ago` : 'just now';
}
