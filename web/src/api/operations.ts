// The API's operations, apart from those on instances and add-ons (resources.ts).
import type { Json, JsonObject } from '../json/value';
import { castRequestBody, parseLosslessResponse, unwrapData } from './bodies';
import { client } from './client';
import type { Address, ByPart, PlanItem } from './types';

const buildNamespaceParams = (namespace: string) => ({ params: { path: { namespace } } });
const buildAddressParams = ({ namespace, name }: Address) => ({ params: { path: { namespace, name } } });

export const getConnection = () => unwrapData(client.GET('/api/v1/connection'));
export const getCluster = () => unwrapData(client.GET('/api/v1/cluster'));
export const listNamespaces = () => unwrapData(client.GET('/api/v1/namespaces'));
export const createNamespace = (name: string, dryRun?: boolean) =>
  unwrapData(client.POST('/api/v1/namespaces', { params: { query: { dryRun } }, body: { name } }));

export const getPermissions = (namespace: string, name?: string) =>
  unwrapData(
    client.GET('/api/v1/namespaces/{namespace}/permissions', { params: { path: { namespace }, query: { name } } }),
  );

export const listSecrets = (namespace: string) =>
  unwrapData(client.GET('/api/v1/namespaces/{namespace}/secrets', buildNamespaceParams(namespace)));

export const getSecret = (secret: Address) =>
  unwrapData(client.GET('/api/v1/namespaces/{namespace}/secrets/{name}', buildAddressParams(secret)));

export const listChecks = (instance: Address) =>
  unwrapData(client.GET('/api/v1/namespaces/{namespace}/gitlabs/{name}/checks', buildAddressParams(instance)));

export const listEvents = (instance: Address) =>
  unwrapData(client.GET('/api/v1/namespaces/{namespace}/gitlabs/{name}/events', buildAddressParams(instance)));

export const listWorkloads = (instance: Address) =>
  unwrapData(client.GET('/api/v1/namespaces/{namespace}/gitlabs/{name}/workloads', buildAddressParams(instance)));

export const listChanges = (instance: Address) =>
  unwrapData(client.GET('/api/v1/namespaces/{namespace}/gitlabs/{name}/changes', buildAddressParams(instance)));

export const getRetained = (instance: Address) =>
  unwrapData(client.GET('/api/v1/namespaces/{namespace}/gitlabs/{name}/retained', buildAddressParams(instance)));

export const getManifest = (instance: Address, omitHidden: boolean) =>
  unwrapData(
    client.GET('/api/v1/namespaces/{namespace}/gitlabs/{name}/manifest', {
      params: { ...buildAddressParams(instance).params, query: { omitHidden } },
      parseAs: 'text',
    }),
  );

export const previewDraft = (namespace: string, draft: JsonObject, signal?: AbortSignal) =>
  unwrapData(
    client.POST('/api/v1/namespaces/{namespace}/preview', {
      ...buildNamespaceParams(namespace),
      body: castRequestBody(draft),
      signal,
    }),
  );

export const getDuplicate = (instance: Address) =>
  parseLosslessResponse<{ parts: ByPart<JsonObject>; notes: string[]; source: string }>(
    client.GET('/api/v1/namespaces/{namespace}/gitlabs/{name}/duplicate', {
      ...buildAddressParams(instance),
      parseAs: 'text',
    }),
  );

// The server parses YAML, so that the result is the same as with kubectl (W4).
const buildYamlRequest = (text: string) =>
  ({
    body: castRequestBody(text),
    bodySerializer: () => text,
    headers: { 'Content-Type': 'application/yaml' },
    parseAs: 'text',
  }) as const;

export interface LineWarning {
  line: number;
  message: string;
}

export const parseYaml = (text: string) =>
  parseLosslessResponse<{ documents: Json[]; advice?: LineWarning[] }>(
    client.POST('/api/v1/yaml/parse', buildYamlRequest(text)),
  );

/** The result of parsing manifests or a Helm values file. */
export type ParsedDraft = Partial<Address> & {
  parts: ByPart<JsonObject>;
  values?: JsonObject;
  notes: string[];
  advice?: LineWarning[];
};

export const parseDraft = (text: string, query: { namespace: string[]; name: string }) =>
  parseLosslessResponse<ParsedDraft>(
    client.POST('/api/v1/yaml/draft', { ...buildYamlRequest(text), params: { query } }),
  );

export const formatYaml = (value: Json) =>
  unwrapData(client.POST('/api/v1/yaml/format', { body: castRequestBody(value), parseAs: 'text' }));

export const openWatchStream = (namespace: string[], signal: AbortSignal) =>
  unwrapData(client.GET('/api/v1/watch', { params: { query: { namespace } }, parseAs: 'stream', signal }));

export const planRollout = (body: { instances: (Address & { to?: string })[]; to: string; pin?: boolean }) =>
  unwrapData(client.POST('/api/v1/rollout/plan', { body }));

/** The response is an event stream. Once `signal` aborts, the server starts no further upgrades. */
export const startRollout = (
  body: { items: PlanItem[]; batch: number; pin: boolean; allowSkipped: boolean },
  signal: AbortSignal,
) => unwrapData(client.POST('/api/v1/rollout', { body, parseAs: 'stream', signal }));
