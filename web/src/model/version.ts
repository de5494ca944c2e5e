import type { Body, VersionNumbering } from '../api/types';

/** The label of the version field for each version numbering. */
export const versionLabels: Record<VersionNumbering, string> = { chart: 'Chart version', gitlab: 'GitLab version' };

/** Whether to indicate available versions. The Operator also lists them during an upgrade or a deletion. */
export function hasAvailableUpgrade({ info }: Body): boolean {
  return Boolean(info.version?.upgrades.length) && !info.health.target && !info.deletingSince;
}
