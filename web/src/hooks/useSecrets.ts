import { useQuery } from '@tanstack/react-query';
import { hasCause } from '../api/problem';
import type { Address } from '../api/types';
import { queries } from './queries';
import { useDebounced } from './useDebounced';
import { usePermissions } from './usePermissions';

export function useSecretNames(namespace: string) {
  const allowed = usePermissions(namespace)?.secrets.list;
  const { data } = useQuery({ ...queries.secrets(namespace), enabled: allowed === true });
  return { names: data?.items.map(({ name }) => name), forbidden: allowed === false };
}

/** Returns a Secret's keys. If `names` is defined and lacks the Secret, no request is sent. */
export function useSecretKeys({ namespace, name }: Address, names: string[] | undefined) {
  const isDebounced = useDebounced(name) === name && name !== '';
  const secretPermissions = usePermissions(namespace)?.secrets;
  const isListed = names?.includes(name);
  const enabled = secretPermissions?.get === true && (isListed ?? (isDebounced && !secretPermissions.list));
  const { data, error } = useQuery({ ...queries.secret({ namespace, name }), enabled });
  return { keys: data?.keys, missing: isDebounced && (isListed === false || hasCause(error, 'not-found')) };
}
