import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Address } from '../../api/types';
import { createDraft } from '../../draft/draft';
import { loadDraft } from '../../draft/storage';
import { queries } from '../../hooks/queries';
import { useSchemas } from '../../hooks/useSchemas';
import { routes } from '../../routes';
import { Loading } from '../../ui/Loading';
import { WithInstance } from '../WithInstance';
import { EditorLoader } from './EditorLoader';

export function EditPage({ address }: { address: Address }) {
  const route = routes.edit(address);
  useSchemas(); // Fetches the schemas in parallel with the instance.
  // The instance is read once. After that the draft is independent of it, even if the instance is deleted.
  const [draft, setDraft] = useState(() => loadDraft(route));
  const { data, isFetchedAfterMount } = useQuery({ ...queries.stored(address), enabled: !draft });
  if (!draft && isFetchedAfterMount && data?.bodies.gitlab) setDraft(createDraft(address, data.bodies));
  if (draft) return <EditorLoader route={route} initialDraft={draft} />;
  return (
    <WithInstance address={address} initialDraft>
      {() => <Loading />}
    </WithInstance>
  );
}
