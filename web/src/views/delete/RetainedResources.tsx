import { useQuery } from '@tanstack/react-query';
import { getRetained } from '../../api/operations';
import type { Address } from '../../api/types';
import { formatCount, formatSentence } from '../../model/text';
import { Disclosure } from '../../ui/Disclosure';
import { Loading } from '../../ui/Loading';
import { Notice } from '../../ui/Notice';
import { QueryFailure } from '../../ui/QueryFailure';

/** The volume claims and generated Secrets that outlive an instance. */
export function RetainedResources({ address }: { address: Address }) {
  const { data, error } = useQuery({ queryKey: ['retained', address], queryFn: () => getRetained(address), gcTime: 0 });
  if (!data)
    return error ? <QueryFailure subject="the volume claims and Secrets that stay" error={error} /> : <Loading />;
  const { volumeClaims, secrets, unread: forbiddenResources } = data;
  if (volumeClaims.length + secrets.length + forbiddenResources.length === 0) return null;
  return (
    <Notice title="Volume claims and generated Secrets stay">
      <p>
        The claims hold the Git repositories. A new instance called {address.name} in this namespace inherits them and
        the Secrets. Deleting the namespace destroys both. {forbiddenResources.map(formatSentence).join(' ')}
      </p>
      <NameList names={volumeClaims} noun="volume claim" />
      <NameList names={secrets} noun="generated Secret" />
    </Notice>
  );
}

const maxVisibleNames = 3;

function NameList({ names, noun }: { names: string[]; noun: string }) {
  if (names.length === 0) return null;
  const title = formatCount(names.length, noun);
  const list = names.join(', ');
  return names.length > maxVisibleNames ? (
    <Disclosure summary={title}>{list}</Disclosure>
  ) : (
    <p>
      {title}: {list}
    </p>
  );
}
