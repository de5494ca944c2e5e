import { useEffect, useEffectEvent, useState } from 'react';
import { isDirty, type Draft } from '../../draft/draft';
import { validateDraft, type Validation } from '../../draft/validate';

const debounceMs = 500;

/** Returns the server's latest validation of `draft`, requested `debounceMs` after the last edit. */
export function useValidation(draft: Draft, enabled: boolean) {
  const [validation, setValidation] = useState<Validation>();
  const requestValidation = useEffectEvent((signal: AbortSignal) => {
    // A failed request is ignored here. The review validates again, and reports it.
    if (isDirty(draft)) validateDraft(draft, signal).then(setValidation, () => undefined);
  });
  useEffect(() => {
    if (!enabled) return;
    const request = new AbortController();
    const timer = setTimeout(() => requestValidation(request.signal), debounceMs);
    return () => {
      clearTimeout(timer);
      request.abort();
    };
  }, [draft.edits, draft.name, draft.namespace, enabled]);
  return [validation, setValidation] as const;
}
