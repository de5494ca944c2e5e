import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useDebounced } from '../hooks/useDebounced';

/** Returns a function that finds a path's line in the debounced `text`. The parser is loaded only if `enabled`. */
export function useLineFinder(text: string | undefined, enabled: boolean) {
  const debouncedText = useDebounced(text);
  return useQuery({
    queryKey: ['lines', enabled && debouncedText],
    queryFn: async () => (await import('../ui/CodeMirror')).lineFinder(debouncedText ?? ''),
    enabled: enabled,
    placeholderData: keepPreviousData,
    gcTime: 0,
  }).data;
}
