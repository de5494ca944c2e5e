import type { Body, Health, Part } from '../api/types';
import { getStringAtPath, listKeys } from '../json/value';
import { getStateLabel } from '../model/health';
import { hasAvailableUpgrade } from '../model/version';

/** The fields of an object that the list needs. The worker sends tabs these, without the large chart values. */
export interface Summary extends Pick<Health, 'state' | 'summary'> {
  part: Part;
  namespace: string;
  name: string;
  uid?: string;
  /** The instance's name: its own, or an add-on's `gitlabRef`. */
  instance: string;
  host?: string;
  edition?: string;
  version?: string;
  /** The GitLab version. It differs from `version` if the CRD uses chart versions. */
  gitlabVersion?: string;
  /** The labels, formatted as key=value. */
  labels: string[];
  upgrades?: string[];
  canUpgrade: boolean;
  /** The label of the status badge. */
  status: string;
}

export const getHost = ({ info }: Body) => info.url?.replace(/^https?:\/\//, '');

export const getInstanceName = (part: Part, body: Body) =>
  getStringAtPath(body, part === 'gitlab' ? 'name' : 'gitlabRef') ?? '';

export function buildSummary(part: Part, body: Body): Summary {
  const { health, edition, version } = body.info;
  return {
    part,
    namespace: body.namespace ?? '',
    name: body.name ?? '',
    uid: body.uid,
    instance: getInstanceName(part, body),
    host: getHost(body),
    edition,
    version: version?.running ?? version?.requested,
    gitlabVersion: version?.gitlab,
    labels: listKeys(body.labels).map((key) => `${key}=${getStringAtPath(body.labels, key) ?? ''}`),
    upgrades: version?.upgrades,
    canUpgrade: hasAvailableUpgrade(body),
    state: health.state,
    summary: health.summary,
    status: getStateLabel(health),
  };
}
