# These are created in every sample namespace, with the names that the examples in the CRDs use.
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: gitlab-manager}}
- {apiVersion: v1, kind: Secret, metadata: {name: gitlab-postgresql}, stringData: {password: demo}}
- {apiVersion: v1, kind: Secret, metadata: {name: gitlab-redis}, stringData: {password: demo}}
- {apiVersion: v1, kind: Secret, metadata: {name: gitlab-object-storage}, stringData: {connection: demo}}
- {apiVersion: v1, kind: Secret, metadata: {name: gitlab-clickhouse}, stringData: {password: demo}}
- {apiVersion: v1, kind: Secret, metadata: {name: gitlab-license}, stringData: {license: demo}}
- {apiVersion: v1, kind: Secret, metadata: {name: siphon-postgresql}, stringData: {password: demo}}
- {apiVersion: v1, kind: Secret, metadata: {name: siphon-clickhouse}, stringData: {password: demo}}
- {apiVersion: v1, kind: Secret, metadata: {name: siphon-nats}, stringData: {username: demo, password: demo}}
- {apiVersion: v1, kind: Secret, metadata: {name: orbit-datalake}, stringData: {password: demo}}
- {apiVersion: v1, kind: Secret, metadata: {name: orbit-graph}, stringData: {password: demo, read-password: demo}}
- {apiVersion: v1, kind: Secret, metadata: {name: orbit-jwt}, stringData: {key: demo}}
- apiVersion: v1
  kind: ConfigMap
  # The Operator reads a ConfigMap only if it has this label.
  metadata: {name: gitlab-versions, labels: {operator.gitlab.com/config-source: "true"}}
  data: {gitlab: 10.4.1, siphon: 1.4.0, orbit: 1.2.0}
