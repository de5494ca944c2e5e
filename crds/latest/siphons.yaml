# The latest release, which counts in GitLab's numbers. `validate` has it built in, and tests install it.
# It is partly inferred, and differs from crds/middle only in its versions, so only those have descriptions.
# This is not the Operator's own definition: never install it beside one. After an edit, run `make schema`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: siphons.apps.gitlab.com}
spec:
  group: apps.gitlab.com
  scope: Namespaced
  names: {kind: Siphon, listKind: SiphonList, plural: siphons, singular: siphon, shortNames: [sph]}
  versions:
  - name: v2alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - {name: GITLAB, type: string, jsonPath: .spec.gitlabRef.name}
    - {name: STATUS, type: string, jsonPath: .status.phase}
    - {name: VERSION, type: string, jsonPath: .status.version}
    - {name: TABLES, type: integer, jsonPath: .status.tableCount, priority: 1}
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-validations:
        - {rule: size(self.metadata.name) <= 31, message: the name must be at most 31 characters long}
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          metadata: {type: object}
          spec:
            type: object
            required: [gitlabRef, source, queue, sink]
            properties:
              gitlabRef:
                type: object
                required: [name]
                properties:
                  name: {type: string, minLength: 1, maxLength: 253}
              source:
                type: object
                required: [host, passwordSecretRef]
                properties:
                  host:
                    type: string
                    minLength: 1
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                  port: {type: integer, format: int32, minimum: 1, maximum: 65535, default: 5432}
                  database:
                    type: string
                    minLength: 1
                    maxLength: 63
                    default: gitlabhq_production
                    x-kubernetes-validations:
                    - {rule: self == oldSelf, message: cannot be changed once the Siphon exists}
                  user: {type: string, minLength: 1, maxLength: 63, default: siphon}
                  passwordSecretRef: &secretKey
                    type: object
                    required: [name, key]
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253}
                      key: {type: string, minLength: 1, maxLength: 253}
                  advisoryLockID: {type: integer, format: int32, minimum: 1, default: 1}
                  sslMode:
                    type: string
                    enum: [disable, allow, prefer, require, verify-ca, verify-full]
                    default: require
              queue:
                type: object
                required: [url]
                properties:
                  url: {type: string, minLength: 1, maxLength: 2048, pattern: '^nats://'}
                  auth:
                    type: object
                    required: [usernameSecretRef, passwordSecretRef]
                    properties:
                      usernameSecretRef: *secretKey
                      passwordSecretRef: *secretKey
                  tls:
                    type: object
                    required: [secretName]
                    properties:
                      secretName: {type: string, minLength: 1, maxLength: 253}
                      caCertKey: {type: string, minLength: 1, maxLength: 253, default: ca.crt}
                      clientCertKey: {type: string, minLength: 1, maxLength: 253, default: tls.crt}
                      clientKeyKey: {type: string, minLength: 1, maxLength: 253, default: tls.key}
              sink:
                type: object
                required: [host, database, username, passwordSecretRef]
                x-kubernetes-validations:
                - rule: self.port != 8123
                  message: must not be 8123, ClickHouse's HTTP port; Siphon speaks the native protocol, usually on 9000
                  fieldPath: .port
                properties:
                  host:
                    type: string
                    minLength: 1
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                  port: {type: integer, format: int32, minimum: 1, maximum: 65535, default: 9000}
                  database: {type: string, minLength: 1, maxLength: 63}
                  username: {type: string, minLength: 1, maxLength: 63}
                  passwordSecretRef: *secretKey
                  ssl: {type: boolean, default: false}
              tables:
                type: object
                default: {}
                properties:
                  source: {type: string, enum: [Auto, ImageVolume, ConfigMap], default: Auto}
                  image: {type: string, maxLength: 512}
                  pullSecretRef:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253}
              version:
                type: object
                x-kubernetes-validations:
                - rule: '!has(self.chartVersion) || !has(self.versionRef)'
                  message: set at most one of chartVersion and versionRef
                properties:
                  type: {type: string, enum: [Static], default: Static}
                  versionRef:
                    type: object
                    required: [name, key]
                    properties:
                      kind: {type: string, enum: [ConfigMap], default: ConfigMap}
                      name: {type: string, minLength: 1, maxLength: 253}
                      key: {type: string, minLength: 1, maxLength: 253}
                    description: Reads the chart version from a ConfigMap.
                  chartVersion:
                    type: string
                    pattern: ^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-((?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*)(?:\.(?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*))*))?(?:\+([0-9a-zA-Z-]+(?:\.[0-9a-zA-Z-]+)*))?$
                    description: Exact version of the Siphon chart, such as 1.4.0.
                    example: 1.4.0
                description: Pins the Siphon chart. Without it the Siphon follows the release of its instance.
              chart:
                type: object
                properties:
                  values: {type: object, x-kubernetes-preserve-unknown-fields: true}
          status:
            type: object
            properties:
              conditions:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [type]
                items:
                  type: object
                  required: [type, status, reason, message, lastTransitionTime]
                  properties:
                    type:
                      type: string
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                    status: {type: string, enum: ['True', 'False', Unknown]}
                    reason: {type: string, minLength: 1, maxLength: 1024, pattern: '^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$'}
                    message: {type: string, maxLength: 32768}
                    lastTransitionTime: {type: string, format: date-time}
                    observedGeneration: {type: integer, format: int64, minimum: 0}
              phase: {type: string}
              version: {type: string, description: GitLab version that it is deployed for.}
              gitlabVersion: {type: string}
              publication: {type: string}
              replicationSlot: {type: string}
              streamName: {type: string}
              tablesSource: {type: string}
              tablesImage: {type: string}
              tableCount: {type: integer, format: int32}
              chartVersion: {type: string, description: Chart version that is deployed.}
