// Creates objects that the fake Operator ignores, for tests that need no status.
import type { JsonObject } from '../../src/json/value';
import type { Namespace } from './namespace';
import { buildBehaviorMetadata, buildOrbitSpec, buildSiphonSpec, completeSpec } from './specs';

export function createIgnoredInstance(namespace: Namespace, spec: JsonObject = {}, metadata: JsonObject = {}) {
  return namespace.createObject(
    'gitlab',
    'gitlab',
    { ...completeSpec, ...spec },
    { ...buildBehaviorMetadata('ignore'), ...metadata },
  );
}

export async function createIgnoredInstanceWithAddons(namespace: Namespace, orbitMetadata: JsonObject = {}) {
  await createIgnoredInstance(namespace, { orbitRef: { name: 'gitlab-orbit' } });
  await namespace.createObject('siphon', 'gitlab-siphon', buildSiphonSpec('gitlab'), buildBehaviorMetadata('ignore'));
  await namespace.createObject('orbit', 'gitlab-orbit', buildOrbitSpec('gitlab'), {
    ...buildBehaviorMetadata('ignore'),
    ...orbitMetadata,
  });
}
