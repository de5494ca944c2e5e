# The demo starts an upgrade of this instance, and its migration Job fails.
apiVersion: apps.gitlab.com/v2alpha1
kind: GitLabCore
metadata:
  name: rehearsal
  namespace: staging
  labels: {tier: staging}
  annotations: {fakeoperator.example.com/behavior: fail-migrations}
spec:
  domain: rehearsal.example.com
  version: {version: 10.2.1}
  postgresql:
    host: rehearsal-postgresql.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-postgresql, key: password}
  redis:
    host: rehearsal-valkey.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-redis, key: password}
---
# Once it is running, the demo injects an OOM kill, backdated by three hours.
apiVersion: apps.gitlab.com/v2alpha1
kind: GitLabCore
metadata:
  name: support
  namespace: production
  labels: {tier: production}
spec:
  domain: support.example.com
  version: {version: 10.4.1}
  postgresql:
    host: support-postgresql.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-postgresql, key: password}
  redis:
    host: support-valkey.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-redis, key: password}
---
# Refers to a Secret that does not exist.
apiVersion: apps.gitlab.com/v2alpha1
kind: GitLabCore
metadata:
  name: review
  namespace: staging
  labels: {tier: staging}
  annotations: {fakeoperator.example.com/down-for: 25m}
spec:
  domain: review.example.com
  version:
    versionRef: {name: gitlab-versions, key: gitlab}
  postgresql:
    host: review-postgresql.databases.svc.cluster.local
    passwordSecretRef: {name: review-postgresql, key: password}
  redis:
    host: review-valkey.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-redis, key: password}
---
# Its database is unreachable.
apiVersion: apps.gitlab.com/v2alpha1
kind: GitLabCore
metadata:
  name: training
  namespace: staging
  labels: {tier: staging}
  annotations: {fakeoperator.example.com/behavior: database-down, fakeoperator.example.com/down-for: 40m}
spec:
  domain: training.example.com
  version: {version: 10.4.0}
  postgresql:
    host: old-postgresql.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-postgresql, key: password}
  redis:
    host: training-valkey.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-redis, key: password}
---
# Its image cannot be pulled.
apiVersion: apps.gitlab.com/v2alpha1
kind: GitLabCore
metadata:
  name: preview
  namespace: staging
  labels: {tier: staging}
  annotations: {fakeoperator.example.com/behavior: image-pull, fakeoperator.example.com/down-for: 1h}
spec:
  domain: preview.example.com
  version: {version: 10.5.0}
  postgresql:
    host: preview-postgresql.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-postgresql, key: password}
  redis:
    host: preview-valkey.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-redis, key: password}
---
# The Operator never reconciles it.
apiVersion: apps.gitlab.com/v2alpha1
kind: GitLabCore
metadata:
  name: sandbox
  namespace: staging
  annotations: {fakeoperator.example.com/behavior: ignore}
spec:
  domain: sandbox.example.com
  version: {type: Latest}
  postgresql:
    host: sandbox-postgresql.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-postgresql, key: password}
  redis:
    host: sandbox-valkey.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-redis, key: password}
---
# Healthy, but ClickHouse is not configured, so its Siphon requires user action.
apiVersion: apps.gitlab.com/v2alpha1
kind: GitLabCore
metadata:
  name: analytics
  namespace: staging
  labels: {tier: staging}
spec:
  domain: analytics.example.com
  version: {version: 10.4.1}
  postgresql:
    host: analytics-postgresql.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-postgresql, key: password}
  redis:
    host: analytics-valkey.databases.svc.cluster.local
    passwordSecretRef: {name: gitlab-redis, key: password}
---
apiVersion: apps.gitlab.com/v2alpha1
kind: Siphon
metadata: {name: analytics-siphon, namespace: staging}
spec:
  gitlabRef: {name: analytics}
  source:
    host: analytics-postgresql.databases.svc.cluster.local
    passwordSecretRef: {name: siphon-postgresql, key: password}
  queue: {url: "nats://nats.nats.svc.cluster.local:4222"}
  sink:
    host: analytics-clickhouse.databases.svc.cluster.local
    database: gitlab_clickhouse_main_production
    username: siphon
    passwordSecretRef: {name: siphon-clickhouse, key: password}
