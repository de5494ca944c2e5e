// Creates the Secrets and custom resources that the fake Operator needs to run an instance.
import type { JsonObject } from '../../src/json/value';
import type { Namespace } from './namespace';
import { buildOrbitSpec, buildSiphonSpec, completeSpec } from './specs';

/** Creates the Secrets that `completeSpec` and the add-ons reference, and the chart hooks' ServiceAccount. */
export async function createSecrets(namespace: Namespace) {
  await namespace.createServiceAccount('gitlab-manager');
  for (const name of ['postgresql', 'valkey', 'clickhouse', 'orbit-jwt'])
    await namespace.createSecret(name, 'password');
}

/** Creates the instance `name` with a Siphon and an Orbit. */
export async function createInstanceWithAddons(
  namespace: Namespace,
  name: string,
  spec: JsonObject = {},
  metadata?: JsonObject,
) {
  await namespace.createObject(
    'gitlab',
    name,
    { ...completeSpec, orbitRef: { name: `${name}-orbit` }, ...spec },
    metadata,
  );
  await namespace.createObject('siphon', `${name}-siphon`, buildSiphonSpec(name));
  await namespace.createObject('orbit', `${name}-orbit`, buildOrbitSpec(name));
}
