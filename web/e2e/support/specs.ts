// Specs and metadata for test fixtures.

const buildSecretRef = (name: string) => ({ name, key: 'password' });

/** The minimal spec that the CRD accepts. The chart does not render with it, so the instance never runs. */
export const minimalSpec = { domain: 'example.com', edition: 'ee', version: { type: 'Static', version: '10.2.0' } };

/** A spec that becomes ready without any Secret. */
export const runnableSpec = {
  ...minimalSpec,
  chart: {
    values: { global: { psql: { host: 'postgresql.databases.svc' }, redis: { host: 'valkey.databases.svc' } } },
  },
};

/** A spec that becomes ready after `createSecrets` has created the Secrets that it references. */
export const completeSpec = {
  ...minimalSpec,
  postgresql: { host: 'postgresql.databases.svc', passwordSecretRef: buildSecretRef('postgresql') },
  redis: { host: 'valkey.databases.svc', passwordSecretRef: buildSecretRef('valkey') },
  clickhouse: {
    url: 'http://clickhouse.databases.svc:8123',
    database: 'gitlab',
    username: 'gitlab',
    passwordSecretRef: buildSecretRef('clickhouse'),
  },
};

/** Returns a domain and databases unique to `name`, which avoids the warnings about shared endpoints. */
export const buildUniqueEndpoints = (name: string) => ({
  domain: `${name}.example.com`,
  postgresql: { ...completeSpec.postgresql, host: `${name}.databases.svc` },
  clickhouse: { ...completeSpec.clickhouse, database: name },
});

export const backupSettings = {
  components: {
    toolbox: { enabled: true, backups: { schedule: '0 1 * * *', storage: { secretRef: buildSecretRef('valkey') } } },
  },
};

export const buildSiphonSpec = (name: string) => ({
  gitlabRef: { name },
  source: { host: 'postgresql.databases.svc', passwordSecretRef: buildSecretRef('postgresql') },
  queue: { url: 'nats://nats.nats.svc:4222' },
  sink: {
    host: 'clickhouse.databases.svc',
    database: 'gitlab',
    username: 'siphon',
    passwordSecretRef: buildSecretRef('clickhouse'),
  },
});

export const buildOrbitSpec = (name: string) => ({
  gitlabRef: { name },
  siphonRef: { name: `${name}-siphon` },
  datalake: { username: 'gkg_siphon_reader', passwordSecretRef: buildSecretRef('clickhouse') },
  graph: {
    host: 'clickhouse.databases.svc',
    database: 'orbit',
    username: 'gkg_writer',
    passwordSecretRef: buildSecretRef('clickhouse'),
  },
  jwtSecretRef: buildSecretRef('orbit-jwt'),
});

/** Returns annotations that select the fake Operator's behavior `name`. hack/fakeoperator defines the names. */
export const buildBehaviorMetadata = (name: string | null, downFor: string | null = null) => ({
  annotations: {
    'fakeoperator.example.com/behavior': name,
    ...(downFor && { 'fakeoperator.example.com/down-for': downFor }),
  },
});
