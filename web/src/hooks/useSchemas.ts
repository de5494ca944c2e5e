import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { queries } from './queries';

export function useSchemas() {
  const { data, error } = useQuery(queries.schemas);
  const numbers = useQuery(queries.cluster).data?.versions.numbers;
  return { schemas: useMemo(() => data && { ...data, numbers }, [data, numbers]), error };
}
