# Healthy, with both add-ons and available upgrades.
apiVersion: apps.gitlab.com/v2alpha1
kind: GitLabCore
metadata: {name: gitlab, namespace: production, labels: {tier: production}}
spec:
  domain: example.com
  version: {version: 10.4.0}
  license:
    secretRef: {name: gitlab-license, key: license}
  postgresql:
    host: postgresql.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-postgresql, key: password}
  redis:
    host: valkey.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-redis, key: password}
  objectStorage:
    connectionSecretRef: {name: gitlab-object-storage, key: connection}
  clickhouse:
    url: http://clickhouse.databases.svc.cluster.local:8123
    database: gitlab_clickhouse_main_production
    username: gitlab
    passwordSecretRef: {name: gitlab-clickhouse, key: password}
  components:
    gitlabPages: {enabled: true}
    toolbox:
      enabled: true
      backups:
        schedule: 0 1 * * *
        storage:
          secretRef: {name: gitlab-object-storage, key: connection}
  orbitRef: {name: gitlab-orbit}
  chart:
    values:
      global: {time_zone: Europe/Amsterdam}
      gitlab:
        webservice: {minReplicas: 3, maxReplicas: 12}
---
apiVersion: apps.gitlab.com/v2alpha1
kind: Siphon
metadata: {name: gitlab-siphon, namespace: production}
spec:
  gitlabRef: {name: gitlab}
  source:
    host: postgresql.databases.svc.cluster.local
    passwordSecretRef: {name: siphon-postgresql, key: password}
  queue: {url: "nats://nats.nats.svc.cluster.local:4222"}
  sink:
    host: clickhouse.databases.svc.cluster.local
    database: gitlab_clickhouse_main_production
    username: siphon
    passwordSecretRef: {name: siphon-clickhouse, key: password}
---
apiVersion: apps.gitlab.com/v2alpha1
kind: Orbit
metadata: {name: gitlab-orbit, namespace: production}
spec:
  gitlabRef: {name: gitlab}
  siphonRef: {name: gitlab-siphon}
  datalake:
    username: gkg_siphon_reader
    passwordSecretRef: {name: orbit-datalake, key: password}
  graph:
    host: clickhouse.databases.svc.cluster.local
    database: orbit
    username: gkg_writer
    passwordSecretRef: {name: orbit-graph, key: password}
  jwtSecretRef: {name: orbit-jwt, key: key}
---
# Follows a channel, and has the labels that Flux sets on managed objects.
apiVersion: apps.gitlab.com/v2alpha1
kind: GitLabCore
metadata:
  name: open-source
  namespace: production
  labels:
    tier: production
    kustomize.toolkit.fluxcd.io/name: gitlab
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  domain: code.example.org
  edition: ce
  version: {type: Patch, minor: "10.5"}
  postgresql:
    host: open-source-postgresql.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-postgresql, key: password}
  redis:
    host: open-source-valkey.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-redis, key: password}
---
# Has a password in its chart values, which Bridge masks.
apiVersion: apps.gitlab.com/v2alpha1
kind: GitLabCore
metadata: {name: research, namespace: team-a}
spec:
  domain: research.example.com
  version: {version: 10.2.0}
  postgresql:
    host: research-postgresql.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-postgresql, key: password}
  redis:
    host: research-valkey.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-redis, key: password}
  chart:
    values:
      postgresql:
        auth: {password: only-for-the-demo}
