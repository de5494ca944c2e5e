import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { listChanges } from '../../api/operations';
import { partByKind, partNames, parts } from '../../api/parts';
import type { Address, Stored } from '../../api/types';
import { formatCount, formatSentence } from '../../model/text';
import { Card } from '../../ui/Card';
import { Disclosure } from '../../ui/Disclosure';
import { QueryPlaceholder } from '../../ui/QueryPlaceholder';
import { RelativeTime } from '../../ui/RelativeTime';

const initialVisibleCount = 6;

function Fields({ fields }: { fields: string[] }) {
  return (
    <div className="chips">
      {fields.map((field) => (
        <code key={field}>{field}</code>
      ))}
    </div>
  );
}

/** Lists the fields that each field manager last wrote (W33). It is refetched only when a spec or its labels change. */
export function ManagedFields({ address, stored: { bodies } }: { address: Address; stored: Stored }) {
  const versions = parts.map((part) => [bodies[part]?.uid, bodies[part]?.generation, bodies[part]?.labelsVersion]);
  const { data, error } = useQuery({
    queryKey: ['changes', address, versions],
    queryFn: () => listChanges(address),
    staleTime: Infinity,
    placeholderData: keepPreviousData,
  });
  return (
    <Card title="What changed">
      {data ? (
        <>
          <p className="muted">{formatSentence(data.note)}</p>
          {data.items.length === 0 && <p>The cluster has no record of which tool wrote it.</p>}
          <ul className="lines">
            {data.items.map(({ kind, name, manager, time, fields, more = 0 }, i) => {
              const remainingFields = fields.slice(initialVisibleCount);
              const omittedNote = more > 0 && <small>And {formatCount(more, 'more field')}.</small>;
              return (
                <li key={i}>
                  <div className="fields-set">
                    <p>
                      <strong>{manager}</strong> in{' '}
                      {kind === 'GitLabCore' ? 'the instance' : `${partNames[partByKind[kind]].title} ${name}`}
                    </p>
                    <Fields fields={fields.slice(0, initialVisibleCount)} />
                    {remainingFields.length > 0 ? (
                      <Disclosure summary={formatCount(remainingFields.length + more, 'more field')}>
                        <Fields fields={remainingFields} />
                        {omittedNote}
                      </Disclosure>
                    ) : (
                      omittedNote
                    )}
                  </div>
                  {time && <RelativeTime time={time} />}
                </li>
              );
            })}
          </ul>
        </>
      ) : (
        <QueryPlaceholder subject="the changes" error={error} />
      )}
    </Card>
  );
}
