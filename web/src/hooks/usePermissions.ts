import { useQuery } from '@tanstack/react-query';
import { partByKind, partNames, parts } from '../api/parts';
import type { Part } from '../api/types';
import type { InstanceAccess } from '../model/permissions';
import { queries } from './queries';
import { useDebounced } from './useDebounced';

export function usePermissions(namespace: string) {
  const debouncedNamespace = useDebounced(namespace);
  const { data } = useQuery({ ...queries.permissions(debouncedNamespace), enabled: debouncedNamespace !== '' });
  return debouncedNamespace === namespace ? data : undefined;
}

/**
 * Returns the user's permissions for one instance and its add-ons. `name` is undefined for a new instance. They are
 * requested by name only if the cached namespace-wide permissions deny a write.
 */
export function useInstanceAccess(namespace: string, name: string | undefined): InstanceAccess | undefined {
  const namespacePermissions = usePermissions(namespace);
  const deniesWrite = (part: Part) => {
    const verbs = namespacePermissions?.[partNames[part].permissions];
    return verbs !== undefined && !(verbs.patch && verbs.delete);
  };
  const needsName = name !== undefined && parts.some(deniesWrite);
  const instancePermissions = useQuery({ ...queries.permissions(namespace, name), enabled: needsName }).data;
  const kinds = useQuery(queries.cluster).data?.kinds ?? [];
  const permissions = needsName ? instancePermissions : namespacePermissions;
  const linkedParts = kinds.filter((kind) => kind.linkedFromInstance).map(({ kind }) => partByKind[kind]);
  return permissions && { permissions, linkedParts };
}
