import { useQuery } from '@tanstack/react-query';
import type { Address } from '../../api/types';
import { queries } from '../../hooks/queries';
import { usePermissions } from '../../hooks/usePermissions';
import { formatCount } from '../../model/text';
import { Card } from '../../ui/Card';
import { Disclosure } from '../../ui/Disclosure';
import { Loading } from '../../ui/Loading';
import { QueryFailure } from '../../ui/QueryFailure';
import { EventList } from '../health/EventList';

const initialVisibleCount = 5;

export function Events({ address }: { address: Address }) {
  const isForbidden = usePermissions(address.namespace)?.events.list === false;
  const { data, error } = useQuery({ ...queries.events(address), enabled: !isForbidden });

  function renderContent() {
    if (isForbidden) return <p className="muted">You may not list events in this namespace.</p>;
    if (!data) return error ? <QueryFailure subject="the events" error={error} /> : <Loading />;
    if (data.items.length === 0)
      return <p className="muted">No recent events. The cluster keeps them for about an hour.</p>;
    const older = data.items.slice(initialVisibleCount);
    return (
      <>
        <EventList events={data.items.slice(0, initialVisibleCount)} />
        {older.length > 0 && (
          <Disclosure summary={formatCount(older.length, 'older event')}>
            <EventList events={older} />
          </Disclosure>
        )}
      </>
    );
  }
  return <Card title="Events">{renderContent()}</Card>;
}
