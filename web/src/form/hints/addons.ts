import { getAtPath, getStringAtPath, type JsonObject } from '../../json/value';
import { buildVersionHint, collapsed, password, type Hint } from './hint';

const createClickhouseGetter = (key: string) => (draft: JsonObject) => getAtPath(draft, ['gitlab', 'clickhouse', key]);
const getClickhouseHost = (draft: JsonObject) =>
  /^https?:\/\/(?:[^/]*@)?([^:/?#]+)/.exec(getStringAtPath(draft, 'gitlab', 'clickhouse', 'url') ?? '')?.[1];

const commonAddonHints = {
  version: buildVersionHint({ label: 'Chart version' }),
  chart: { label: 'Chart settings', fields: { version: { label: 'Chart version' }, values: {} } },
  labels: collapsed,
};

export const siphon: Record<string, Hint> = {
  source: {
    label: 'Source: PostgreSQL',
    fields: {
      host: { wide: true, prefill: (draft) => getAtPath(draft, ['gitlab', 'postgresql', 'host']) },
      passwordSecretRef: password,
      ...{ port: collapsed, database: collapsed, user: collapsed, sslMode: collapsed, advisoryLockID: collapsed },
    },
  },
  queue: {
    label: 'Queue: NATS',
    fields: {
      url: { wide: true },
      auth: {
        label: 'Sign-in',
        display: 'collapsed',
        fields: { usernameSecretRef: { label: 'Username' }, passwordSecretRef: password },
      },
      tls: { display: 'collapsed', fields: { secretName: { label: 'Secret', secretName: true } } },
    },
  },
  sink: {
    label: 'Sink: ClickHouse',
    fields: {
      host: { wide: true, prefill: getClickhouseHost },
      database: { prefill: createClickhouseGetter('database') },
      username: { prefill: createClickhouseGetter('username') },
      passwordSecretRef: { ...password, prefill: createClickhouseGetter('passwordSecretRef') },
      port: collapsed,
      ssl: { label: 'Use TLS', display: 'collapsed' },
    },
  },
  tables: {
    display: 'collapsed',
    fields: { source: {}, image: {}, pullSecretRef: { fields: { name: { secretName: true } } } },
  },
  ...commonAddonHints,
};

const connection = { port: collapsed, ssl: { label: 'Use TLS', display: 'collapsed' } } as const;

export const orbit: Record<string, Hint> = {
  datalake: { label: 'Data lake', fields: { username: {}, passwordSecretRef: password, ...connection } },
  graph: {
    label: 'Graph database',
    fields: {
      ...{ host: { wide: true, prefill: getClickhouseHost }, database: {}, username: {}, passwordSecretRef: password },
      ...connection,
      readUsername: { label: 'Read-only username', display: 'collapsed' },
      readPasswordSecretRef: { label: 'Read-only password', display: 'collapsed' },
    },
  },
  jwtSecretRef: { label: 'Signing key shared with GitLab' },
  tls: { fields: { secretName: { label: 'Secret', secretName: true } } },
  ...commonAddonHints,
};
