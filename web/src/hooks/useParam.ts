import { useSearchParams } from 'wouter';

/** A query parameter as state, so that it survives a reload and can be shared. Empty means absent. */
export function useParam(name: string): [string, (value: string) => void] {
  const [params] = useSearchParams();
  return [params.get(name) ?? '', (value) => setParams({ [name]: value })];
}

export function setParams(values: Record<string, string>): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  history.replaceState(history.state, '', url);
}
