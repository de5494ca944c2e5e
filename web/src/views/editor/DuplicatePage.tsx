import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { getDuplicate } from '../../api/operations';
import type { Address } from '../../api/types';
import { createDraft, getContents, type Draft } from '../../draft/draft';
import { loadDraft } from '../../draft/storage';
import { routes } from '../../routes';
import { Loading } from '../../ui/Loading';
import { QueryFailure } from '../../ui/QueryFailure';
import { WithInstance } from '../WithInstance';
import { EditorLoader } from './EditorLoader';

export function DuplicatePage({ address }: { address: Address }) {
  const route = routes.duplicate(address);
  const [storedDraft] = useState(() => loadDraft(route));
  const { data, error } = useQuery({
    queryKey: ['duplicate', address],
    queryFn: () => fetchDuplicateDraft(address),
    gcTime: 0,
  });
  // A stored draft opens immediately, and is compared with the source instance once that is fetched.
  const draft = data ?? storedDraft;
  if (draft) return <EditorLoader route={route} initialDraft={draft} copySource={address} />;
  return (
    <WithInstance address={address} initialDraft>
      {() => (error ? <QueryFailure subject="the settings to copy" error={error} /> : <Loading />)}
    </WithInstance>
  );
}

async function fetchDuplicateDraft(address: Address): Promise<Draft> {
  const { parts, ...copied } = await getDuplicate(address);
  return { ...createDraft({ namespace: address.namespace, name: '' }), edits: getContents(parts), copied };
}
