import { partNames } from '../../api/parts';
import type { ClusterEvent } from '../../api/types';
import { humanizeIdentifier } from '../../model/identifiers';
import { RelativeTime } from '../../ui/RelativeTime';
import { StatusIcon } from '../../ui/StatusIcon';

export function EventList({ events }: { events: ClusterEvent[] }) {
  return (
    <ul className="lines">
      {events.map((event, i) => (
        <li key={i}>
          <StatusIcon variant={event.type === 'Warning' ? 'warn' : 'info'} />
          <div>
            <strong>{humanizeIdentifier(event.reason)}</strong>{' '}
            <span className="muted">
              · {event.kind === partNames.gitlab.kind ? partNames.gitlab.title : event.kind}
              {event.count > 1 && ` · ${event.count} times`}
            </span>
            <p>{event.message}</p>
          </div>
          {event.lastSeen && <RelativeTime time={event.lastSeen} />}
        </li>
      ))}
    </ul>
  );
}
