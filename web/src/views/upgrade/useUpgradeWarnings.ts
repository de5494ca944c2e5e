import { useQuery } from '@tanstack/react-query';
import { client } from '../../api/client';
import type { Address, Upgrade } from '../../api/types';

/** Parses the messages of the Warning headers, which fetch joins into one value. */
function parseWarnings(header: string): string[] {
  return [...header.matchAll(/299 - "((?:[^"\\]|\\.)*)"/g)].map(([, text = '']) => text.replace(/\\(.)/g, '$1'));
}

async function fetchWarnings(path: Address, body: Upgrade): Promise<string[]> {
  const { response } = await client.POST('/api/v1/namespaces/{namespace}/gitlabs/{name}/upgrade', {
    params: { path, query: { dryRun: true } },
    body,
  });
  return parseWarnings(response.headers.get('Warning') ?? '');
}

/** The warnings of an upgrade's dry run, such as pinned images and failed add-ons. */
export function useUpgradeWarnings(address: Address, request: Upgrade) {
  return useQuery({
    queryKey: ['upgrade-warnings', address, request],
    queryFn: () => fetchWarnings(address, request),
    gcTime: 0,
  });
}
