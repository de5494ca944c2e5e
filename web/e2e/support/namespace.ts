import { expect } from '@playwright/test';
import { partNames, parts } from '../../src/api/parts';
import type { Part } from '../../src/api/types';
import { getStringAtPath, type Json, type JsonObject } from '../../src/json/value';
import type { Cluster } from './cluster';
import { buildBehaviorMetadata } from './specs';

export const apiGroup = 'apps.gitlab.com';
export const plurals = { gitlab: 'gitlabcores', siphon: 'siphons', orbit: 'orbits' } satisfies Record<Part, string>;

export interface PolicyRule extends JsonObject {
  apiGroups: string[];
  resources: string[];
  verbs: string[];
  resourceNames?: string[];
}

/** A client for one namespace that calls the API server directly, as the administrator. */
export class Namespace {
  private constructor(
    private readonly cluster: Cluster,
    readonly name: string,
  ) {}

  static async create(cluster: Cluster, name: string): Promise<Namespace> {
    await cluster.sendRequest('POST', '/api/v1/namespaces', { metadata: { name } });
    return new Namespace(cluster, name);
  }

  private buildPath(part: Part, suffix = '') {
    return `/apis/${apiGroup}/v2alpha1/namespaces/${this.name}/${plurals[part]}${suffix}`;
  }

  private postCoreResource(resource: string, body: JsonObject) {
    return this.cluster.sendRequest('POST', `/api/v1/namespaces/${this.name}/${resource}`, body);
  }

  createObject(part: Part, name: string, spec: JsonObject, metadata: JsonObject = {}) {
    return this.cluster.sendRequest('POST', this.buildPath(part), {
      apiVersion: `${apiGroup}/v2alpha1`,
      kind: partNames[part].kind,
      metadata: { name, ...metadata },
      spec,
    });
  }

  getObject(part: Part, name: string) {
    return this.cluster.sendRequest('GET', this.buildPath(part, `/${name}`));
  }

  async getSpec(part: Part, name: string): Promise<Json> {
    return (await this.getObject(part, name)).spec;
  }

  async listNames(part: Part) {
    const { items } = await this.cluster.sendRequest('GET', this.buildPath(part));
    return (items as Json[]).map((item) => getStringAtPath(item, 'metadata', 'name') ?? '');
  }

  patchObject(part: Part, name: string, patch: JsonObject) {
    return this.cluster.sendRequest('PATCH', this.buildPath(part, `/${name}${patch.status ? '/status' : ''}`), patch);
  }

  /** Sends a DELETE request. An instance or a Siphon exists until the fake Operator removes its finalizer. */
  deleteObject(part: Part, name: string) {
    return this.cluster.sendRequest('DELETE', this.buildPath(part, `/${name}`));
  }

  /** Deletes an object immediately by also removing its finalizers. */
  async forceDelete(part: Part, name: string) {
    const ignoreNotFound = (error: unknown) => {
      if (!String(error).includes('"code":404')) throw error;
    };
    await this.deleteObject(part, name).catch(ignoreNotFound);
    await this.patchObject(part, name, { metadata: { finalizers: null } }).catch(ignoreNotFound);
  }

  /** Force-deletes all custom resources, because the fake Operator leaves its finalizer on ignored objects. */
  async deleteAllObjects() {
    for (const part of parts) {
      for (const name of await this.listNames(part)) await this.forceDelete(part, name);
    }
  }

  deletePods() {
    return this.cluster.sendRequest('DELETE', `/api/v1/namespaces/${this.name}/pods?gracePeriodSeconds=0`);
  }

  createSecret(name: string, ...keys: string[]) {
    return this.postCoreResource('secrets', {
      metadata: { name },
      stringData: Object.fromEntries(keys.map((key) => [key, 'made up'])),
    });
  }

  createServiceAccount(name: string) {
    return this.postCoreResource('serviceaccounts', { metadata: { name } });
  }

  async createEvent(instance: string, reason: string, message: string) {
    const uid = getStringAtPath(await this.getObject('gitlab', instance), 'metadata', 'uid');
    const involvedObject = {
      apiVersion: `${apiGroup}/v2alpha1`,
      kind: 'GitLabCore',
      namespace: this.name,
      name: instance,
      uid,
    };
    const lastTimestamp = new Date().toISOString();
    return this.postCoreResource('events', {
      metadata: { generateName: 'event-' },
      involvedObject,
      type: 'Warning',
      reason,
      message,
      lastTimestamp,
    });
  }

  /**
   * Adds an admission policy that denies creating an object called `name` in any namespace, except in a dry run.
   * Returns a function that deletes the policy binding.
   */
  async denyCreate(part: Part, name: string, spec: JsonObject) {
    const admissionPath = '/apis/admissionregistration.k8s.io/v1';
    const metadata = { name: this.name };
    const rule = { apiGroups: [apiGroup], apiVersions: ['*'], operations: ['CREATE'], resources: [plurals[part]] };
    const validation = { expression: `request.dryRun || object.metadata.name != '${name}'`, message: 'Not today' };
    await this.cluster.sendRequest('POST', `${admissionPath}/validatingadmissionpolicies`, {
      metadata,
      spec: { matchConstraints: { resourceRules: [rule] }, validations: [validation] },
    });
    await this.cluster.sendRequest('POST', `${admissionPath}/validatingadmissionpolicybindings`, {
      metadata,
      spec: { policyName: this.name, validationActions: ['Deny'] },
    });
    const probeCreate = () =>
      this.createObject(part, name, spec, buildBehaviorMetadata('ignore'))
        .then(() => this.deleteObject(part, name))
        .then(() => 'allowed', String);
    await expect.poll(probeCreate).toContain('Not today');
    return async () => {
      await this.cluster.sendRequest('DELETE', `${admissionPath}/validatingadmissionpolicybindings/${this.name}`);
      await expect.poll(probeCreate).toBe('allowed');
    };
  }

  /** Binds a Role with `rules` to the ServiceAccount `user`, and waits until the authorizer applies it. */
  async grantRole(user: string, rules: PolicyRule[], role = user) {
    const rbacPath = `/apis/rbac.authorization.k8s.io/v1/namespaces/${this.name}`;
    const metadata = { name: role };
    await this.cluster.sendRequest('POST', `${rbacPath}/roles`, { metadata, rules });
    await this.cluster.sendRequest('POST', `${rbacPath}/rolebindings`, {
      metadata,
      roleRef: { kind: 'Role', name: role },
      subjects: [{ kind: 'ServiceAccount', name: user, namespace: this.name }],
    });
    const [firstRule] = rules;
    const spec = {
      user: `system:serviceaccount:${this.name}:${user}`,
      resourceAttributes: {
        namespace: this.name,
        group: firstRule?.apiGroups[0],
        resource: firstRule?.resources[0],
        verb: firstRule?.verbs[0],
        name: firstRule?.resourceNames?.[0],
      },
    };
    await expect
      .poll(() => this.cluster.sendRequest('POST', '/apis/authorization.k8s.io/v1/subjectaccessreviews', { spec }))
      .toMatchObject({ status: { allowed: true } });
  }

  /** Creates the ServiceAccount `user` and returns a token for it. */
  async createUserToken(user: string): Promise<string> {
    await this.createServiceAccount(user);
    return (
      getStringAtPath(await this.postCoreResource(`serviceaccounts/${user}/token`, { spec: {} }), 'status', 'token') ??
      ''
    );
  }

  /** Deletes the ServiceAccount `user`. The API server may accept its cached token for up to 10 seconds. */
  revokeUserToken(user: string) {
    return this.cluster.sendRequest('DELETE', `/api/v1/namespaces/${this.name}/serviceaccounts/${user}`);
  }
}
