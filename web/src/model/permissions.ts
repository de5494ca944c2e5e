import { partNames } from '../api/parts';
import type { Action, Part, Permissions } from '../api/types';

const verbs = { create: 'create', replace: 'patch', delete: 'delete' } as const;

export interface InstanceAccess {
  permissions: Permissions;
  /** The add-ons whose save or deletion also patches the instance. */
  linkedParts: Part[];
}

/** Returns the reason why `action` on `part` is denied, or undefined. Unknown permissions deny nothing. */
export function getDenialReason(access: InstanceAccess | undefined, part: Part, action: Action): string | undefined {
  if (!access) return undefined;
  const { permissions, linkedParts } = access;
  const noun = part === 'gitlab' ? 'instances' : `${partNames[part].title}s`;
  if (!permissions[partNames[part].permissions][verbs[action]]) {
    return `You may not ${action === 'replace' ? 'change' : action} ${noun} in this namespace.`;
  }
  if (linkedParts.includes(part) && !permissions.gitlabs.patch) {
    return (
      `This also changes the instance’s link to ${partNames[part].title}, ` +
      'and you may not change instances in this namespace.'
    );
  }
  return undefined;
}
