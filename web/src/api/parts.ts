import type { Addon, Kind, Part, Permissions, Schemas } from './types';

/** Each part's display title, Kubernetes kind, OpenAPI schema name and key in Permissions. */
export const partNames = {
  gitlab: { title: 'Instance', kind: 'GitLabCore', schema: 'GitLab', permissions: 'gitlabs' },
  siphon: { title: 'Siphon', kind: 'Siphon', schema: 'Siphon', permissions: 'siphons' },
  orbit: { title: 'Orbit', kind: 'Orbit', schema: 'Orbit', permissions: 'orbits' },
} as const satisfies Record<Part, { title: string; kind: Kind; schema: keyof Schemas; permissions: keyof Permissions }>;

export const partByKind: Record<Kind, Part> = { GitLabCore: 'gitlab', Siphon: 'siphon', Orbit: 'orbit' };

export const parts = Object.values(partByKind);
export const isAddon = (key: string | undefined): key is Addon => key !== 'gitlab' && parts.includes(key as Part);
export const addons = parts.filter(isAddon);
