import type { Body } from '../../api/types';
import { getStringAtPath } from '../../json/value';
import { Notice } from '../../ui/Notice';

export function ReplicationSlotWarning({ siphon }: { siphon: Body }) {
  const renderStatusName = (key: string) => {
    const name = getStringAtPath(siphon, 'status', key);
    return (
      name && (
        <>
          {' '}
          <code>{name}</code>
        </>
      )
    );
  };
  return (
    <Notice variant="warn" title="Siphon’s replication slot stays in PostgreSQL">
      Drop the slot{renderStatusName('replicationSlot')} once Siphon is gone, or PostgreSQL keeps its write-ahead log
      until the disk is full. The publication{renderStatusName('publication')} and the NATS stream
      {renderStatusName('streamName')} stay too.
    </Notice>
  );
}
