import { buildVersionHint, collapsed, nameFirst, password, type Hint } from './hint';

const serverFields = { host: { wide: true }, database: {}, username: {}, passwordSecretRef: password, port: collapsed };
const database: Hint = { label: 'Database', display: 'open', fields: serverFields };
const anyMajor = { fields: ['major'], optional: true };
const buildDefaultEnabledHint = (label?: string): Hint => ({ label, enabledByDefault: true });

export const gitlab: Record<string, Hint> = {
  domain: { section: 'basics' },
  hostname: { section: 'basics' },
  edition: { section: 'basics', options: { ee: 'Enterprise Edition', ce: 'Community Edition' } },
  version: {
    section: 'basics',
    display: 'open',
    ...buildVersionHint(
      { usesVersionLabel: true },
      { label: 'Latest patch', help: 'Of one minor release', tag: 'Patch', fields: ['minor'] },
      { label: 'Latest release', help: 'Of one major release', tag: 'Latest', ...anyMajor },
      { label: 'Previous release', help: 'One behind the newest', tag: 'Previous', ...anyMajor },
      { label: 'Oldest supported', help: 'As few upgrades as possible', tag: 'OldestSupported', ...anyMajor },
    ),
  },
  license: { section: 'basics', fields: { secretRef: { label: 'License' } } },
  upgrade: {
    section: 'basics',
    label: 'Upgrade behavior',
    fields: { skipBatchedMigrationCheck: { label: 'Skip the check for background migrations' } },
  },
  labels: { section: 'basics' },

  postgresql: { section: 'dependencies', display: 'open', fields: serverFields },
  redis: { section: 'dependencies', label: 'Redis or Valkey', display: 'open', fields: serverFields },
  objectStorage: { section: 'dependencies', display: 'open', fields: { connectionSecretRef: { label: 'Connection' } } },
  clickhouse: { section: 'dependencies', fields: { url: { wide: true }, ...serverFields } },

  networking: {
    section: 'networking',
    display: 'flat',
    alternatives: [
      { label: 'No Gateway API', help: 'Leave it to the chart’s values', fields: [] },
      { label: 'Envoy Gateway', help: 'Create a class and a Gateway', fields: ['envoyGatewayController'] },
      { label: 'Existing GatewayClass', help: 'Create a Gateway of that class', fields: ['gatewayClass'] },
      { label: 'Existing Gateway', help: 'Attach routes to it', fields: ['gateway'] },
    ],
    fields: {
      gatewayClass: nameFirst,
      gateway: { fields: { name: {}, namespace: {} } },
      certManager: {
        label: 'TLS certificates',
        fields: { issuerRef: { display: 'flat', fields: { name: { label: 'Issuer' } } } },
      },
    },
  },

  certificates: {
    section: 'certificates',
    display: 'flat',
    fields: {
      customCAs: {
        label: 'Certificate authorities',
        item: {
          label: 'Certificate authority',
          alternatives: [
            { label: 'From a Secret', fields: ['secret'] },
            { label: 'From a ConfigMap', fields: ['configMap'] },
          ],
          fields: { secret: { secretName: true }, keys: { item: { label: 'Key' } } },
        },
      },
    },
  },

  components: {
    section: 'components',
    display: 'flat',
    fields: {
      webservice: buildDefaultEnabledHint('Web service'),
      sidekiq: buildDefaultEnabledHint(),
      gitaly: buildDefaultEnabledHint(),
      gitlabShell: buildDefaultEnabledHint('GitLab Shell'),
      kas: buildDefaultEnabledHint('Agent server (KAS)'),
      gitlabExporter: buildDefaultEnabledHint('GitLab Exporter'),
      mailroom: buildDefaultEnabledHint(),
      gitlabPages: { label: 'GitLab Pages' },
      registry: {
        label: 'Container registry',
        fields: { storage: { display: 'flat', fields: { secretRef: { label: 'Storage' } } }, database },
      },
      toolbox: {
        fields: {
          backups: {
            display: 'flat',
            fields: {
              schedule: { label: 'Backup schedule' },
              storage: {
                display: 'flat',
                fields: {
                  secretRef: { label: 'Backup storage' },
                  backend: { options: { s3: 'Amazon S3 or compatible', gcs: 'Google Cloud Storage', azure: 'Azure' } },
                },
              },
            },
          },
        },
      },
      openbao: { fields: { postgresql: database, serviceAccount: { display: 'open' } } },
    },
  },
  openbao: { section: 'components', fields: { postgresql: database } },

  chart: {
    section: 'values',
    display: 'flat',
    fields: {
      version: { label: 'Chart version' },
      values: { label: 'Helm values' },
      valuesFrom: {
        label: 'Values from elsewhere',
        item: {
          label: 'Source',
          fields: { kind: {}, name: {}, valuesKey: { label: 'Key' }, optional: { label: 'May be missing' } },
        },
      },
    },
  },
};
