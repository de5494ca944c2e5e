import type { Address } from '../api/types';
import { routes } from '../routes';

export function buildBreadcrumbs({ namespace }: Address): [string, string][] {
  return [
    ['Instances', routes.list()],
    [namespace, routes.list(namespace)],
  ];
}
