import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { listChecks } from '../../api/operations';
import type { Schemas } from '../../api/schema';
import { createDraft, getAddress, isDirty, type Draft } from '../../draft/draft';
import { getFormValues, type Validation } from '../../draft/validate';
import { listVisibleWarnings } from '../../form/warnings';
import { useParam } from '../../hooks/useParam';

/** Returns the editor's warnings (W29). With `includeUnvisited`, also those of sections that were not visited. */
export function useWarnings(
  draft: Draft,
  schemas: Schemas,
  validation: Validation | undefined,
  includeUnvisited: boolean,
) {
  const section = useParam('section')[0] || 'basics';
  const [navigation, setNavigation] = useState({ section, visited: [] as string[] });
  if (navigation.section !== section)
    setNavigation({ section, visited: [...new Set([...navigation.visited, navigation.section])] });

  // Only a dirty draft is previewed. A clean one uses the stored instance's checks, which are fetched once.
  const dirty = isDirty(draft);
  const storedChecks = useQuery({
    queryKey: ['editor-checks', getAddress(draft)],
    queryFn: () => listChecks(draft),
    enabled: draft.base.gitlab !== undefined && !dirty,
    staleTime: Infinity,
    gcTime: 0,
  }).data;
  const source =
    dirty && validation
      ? { checks: validation.preview?.checks ?? [], checkedValues: validation.values }
      : { checks: storedChecks?.items ?? [], checkedValues: getFormValues(createDraft(draft, draft.base)) };
  return listVisibleWarnings(draft, schemas, source, (id) => includeUnvisited || navigation.visited.includes(id));
}
