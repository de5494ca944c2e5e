import { expect, test } from 'vitest';
import document from '../../../schema/openapi.json';
import { buildEditableSchemas } from '../api/schema';
import { createDraft } from '../draft/draft';
import { fromPointer, toPointer } from '../json/pointer';
import { relabelMessage } from './ruleMessages';
import { findVisibleFieldPath } from './warnings';

const schemas = buildEditableSchemas(document.components.schemas);

const gitlab = {
  version: { type: 'Static', version: '10.2.0' },
  redis: { host: 'valkey', passwordSecretRef: { name: 'valkey', key: 'password' } },
  components: { registry: { enabled: false, storage: { secretRef: { name: 's', key: 'k' } } } },
};

test.each([
  ['/gitlab/name', '/gitlab/name'],
  ['/gitlab/postgresql', '/gitlab/postgresql'],
  ['/gitlab/clickhouse/url', '/gitlab/clickhouse'],
  ['/gitlab/redis/host', '/gitlab/redis/host'],
  ['/gitlab/redis/passwordSecretRef/name', '/gitlab/redis/passwordSecretRef'],
  ['/gitlab/version/type', '/gitlab/version'],
  ['/gitlab/components/registry/storage/secretRef', '/gitlab/components/registry'],
  ['/gitlab/chart/values/global/hosts', '/gitlab/chart/values'],
  ['/gitlab/orbitRef', '/gitlab'],
])('a warning about %s is displayed at %s', (pointer, fieldPath) => {
  const draft = { ...createDraft({ namespace: 'team', name: 'gl' }), edits: { gitlab } };
  expect(toPointer(findVisibleFieldPath(fromPointer(pointer), draft, schemas))).toBe(fieldPath);
});

test.each([
  ['/gitlab/version/minor', 'is required with the type Patch', 'is required with “Latest patch”'],
  ['/gitlab/version/versionRef', 'is allowed only with the type Static', 'is allowed only with “From a ConfigMap”'],
  [
    '/gitlab/version/major',
    'is allowed only with the types Latest, Previous and OldestSupported',
    'is allowed only with “Latest release”, “Previous release” and “Oldest supported”',
  ],
  [
    '/gitlab/version',
    'the type Static needs exactly one of version and versionRef',
    'set exactly one of “Exact version” and “From a ConfigMap”',
  ],
  [
    '/gitlab/networking',
    'set at most one of envoyGatewayController, gatewayClass and gateway',
    'set at most one of “Envoy Gateway”, “Existing GatewayClass” and “Existing Gateway”',
  ],
  [
    '/gitlab/components/toolbox/backups/storage/project',
    'is required with the backend gcs',
    'is required with the backend “Google Cloud Storage”',
  ],
  [
    '/orbit/graph/readPasswordSecretRef',
    'is required when readUsername is set',
    'is required when “Read-only username” is set',
  ],
  ['/gitlab/edition', 'must be one of ce, ee', 'must be one of ce, ee'],
])('%s: %s', (pointer, message, expectedMessage) => {
  expect(relabelMessage(fromPointer(pointer), message, schemas)).toBe(expectedMessage);
});
