import { formatRelativeTime } from '../model/time';
import { createStore, useStore } from '../store';

const now = createStore(Date.now());
setInterval(() => now.set(Date.now()), 20_000);

export function RelativeTime({ time }: { time: string }) {
  return (
    <time dateTime={time} title={new Date(time).toLocaleString()}>
      {formatRelativeTime(time, useStore(now))}
    </time>
  );
}
