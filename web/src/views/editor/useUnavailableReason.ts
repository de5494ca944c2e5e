import { useQuery } from '@tanstack/react-query';
import { partNames } from '../../api/parts';
import type { Addon, ByPart } from '../../api/types';
import { addonDependencies } from '../../form/addons';
import { useForm } from '../../form/context';
import { queries } from '../../hooks/queries';
import { usePermissions } from '../../hooks/usePermissions';

/** Returns the reason why `addon` cannot be toggled: it, or its dependency, is not served or not readable. */
export function useUnavailableReason(addon: Addon, unavailable: ByPart<string> | undefined): string | undefined {
  const kinds = useQuery(queries.cluster).data?.kinds;
  const { draft } = useForm();
  const permissions = usePermissions(draft.namespace);
  const getUnavailableReason = (part: Addon) => {
    const { title, kind, permissions: resource } = partNames[part];
    if (kinds?.some((known) => known.kind === kind && !known.served)) return `This cluster has no CRD for ${title}.`;
    const unreadable = permissions?.[resource].list === false;
    return unavailable?.[part] ?? (unreadable ? `You may not read ${title}s in this namespace.` : undefined);
  };
  const dependency = draft.edits[addon] ? undefined : addonDependencies[addon];
  const dependencyReason = dependency && getUnavailableReason(dependency);
  return (
    getUnavailableReason(addon) ??
    (dependencyReason && `${partNames[addon].title} needs ${partNames[dependency].title}. ${dependencyReason}`)
  );
}
