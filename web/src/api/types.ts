import type { JsonObject } from '../json/value';
import type { components, operations } from './generated';

export type Schemas = components['schemas'];
type ResponseBody<Id extends keyof operations> = operations[Id]['responses'] extends {
  200: { content: { 'application/json': infer Body } };
}
  ? Body
  : never;

export type Connection = ResponseBody<'get-connection'>;
export type Cluster = ResponseBody<'get-cluster'>;
export type Permissions = ResponseBody<'get-permissions'>;
export type Preview = ResponseBody<'preview'>;
export type Check = ResponseBody<'list-checks'>['items'][number];
export type ClusterEvent = Schemas['Event'];
export type Health = Schemas['Health'];
export type Workload = Schemas['Workload'];
export type WorkloadFailure = Schemas['Trouble'];
export type Upgrade = Schemas['Upgrade'];
export type PlanItem = Schemas['PlanItem'];
export type Progress = Schemas['RolloutProgress'];
export type VersionNumbering = Cluster['versions']['numbers'];

/** An instance or add-on. Its spec and status follow the cluster's CRDs, so only the envelope is typed. */
export type Body = JsonObject &
  Pick<ResponseBody<'get-gitlab'>, 'name' | 'namespace' | 'uid' | 'generation'> & { info: Schemas['Info'] };

/** The namespace and name of an instance. Its add-ons use the same address. */
export interface Address {
  namespace: string;
  name: string;
}

export type Kind = Schemas['Kind'];

/** The key of a kind in a draft. Tables by kind are Records of these types, so that tsc finds a missing kind. */
export type Part = Exclude<keyof Schemas['Draft'], 'uids' | 'preconditions' | 'restore'>;
export type Addon = Exclude<Part, 'gitlab'>;

export type Action = Schemas['PreviewPart']['action'];

/** The result of a save or a deletion for one part. `item` is the stored object after the write. */
export type PartResult = Omit<ResponseBody<'apply'>['parts'][number], 'item'> & { item?: Body };

export type ByPart<T> = Partial<Record<Part, T>>;

/** An instance and its add-ons as read from the cluster. `unavailable` has the reason for each unreadable add-on. */
export interface Stored {
  bodies: ByPart<Body>;
  unavailable: ByPart<string>;
}
