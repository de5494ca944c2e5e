# The earlier release, which has chart.version. `validate` has it built in, and tests install it.
# This is not the Operator's own definition: never install it beside one. After an edit, run `make schema`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: siphons.apps.gitlab.com
spec:
  group: apps.gitlab.com
  scope: Namespaced
  names:
    kind: Siphon
    listKind: SiphonList
    plural: siphons
    singular: siphon
    shortNames: [sph]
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
        - rule: size(self.metadata.name) <= 31
          message: the name must be at most 31 characters long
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
                  host: {type: string, minLength: 1, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'}
                  port: {type: integer, format: int32, minimum: 1, maximum: 65535, default: 5432}
                  database:
                    type: string
                    minLength: 1
                    maxLength: 63
                    default: gitlabhq_production
                    x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: cannot be changed once the Siphon exists
                  user: {type: string, minLength: 1, maxLength: 63, default: siphon}
                  passwordSecretRef:
                    type: object
                    required: [name, key]
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253}
                      key: {type: string, minLength: 1, maxLength: 253}
                  advisoryLockID: {type: integer, format: int32, minimum: 1, default: 1}
                  sslMode: {type: string, enum: [disable, allow, prefer, require, verify-ca, verify-full], default: require}
              queue:
                type: object
                required: [url]
                properties:
                  url: {type: string, minLength: 1, maxLength: 2048, pattern: '^nats://'}
                  auth:
                    type: object
                    required: [usernameSecretRef, passwordSecretRef]
                    properties:
                      usernameSecretRef:
                        type: object
                        required: [name, key]
                        properties:
                          name: {type: string, minLength: 1, maxLength: 253}
                          key: {type: string, minLength: 1, maxLength: 253}
                      passwordSecretRef:
                        type: object
                        required: [name, key]
                        properties:
                          name: {type: string, minLength: 1, maxLength: 253}
                          key: {type: string, minLength: 1, maxLength: 253}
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
                  host: {type: string, minLength: 1, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'}
                  port: {type: integer, format: int32, minimum: 1, maximum: 65535, default: 9000}
                  database: {type: string, minLength: 1, maxLength: 63}
                  username: {type: string, minLength: 1, maxLength: 63}
                  passwordSecretRef:
                    type: object
                    required: [name, key]
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253}
                      key: {type: string, minLength: 1, maxLength: 253}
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
              chart:
                type: object
                properties:
                  values: {type: object, x-kubernetes-preserve-unknown-fields: true}
                  version: {type: string, pattern: '^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-((?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*)(?:\.(?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*))*))?(?:\+([0-9a-zA-Z-]+(?:\.[0-9a-zA-Z-]+)*))?$'}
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
                    type: {type: string, maxLength: 316, pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$'}
                    status: {type: string, enum: ['True', 'False', Unknown]}
                    reason: {type: string, minLength: 1, maxLength: 1024, pattern: '^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$'}
                    message: {type: string, maxLength: 32768}
                    lastTransitionTime: {type: string, format: date-time}
                    observedGeneration: {type: integer, format: int64, minimum: 0}
              phase: {type: string}
              version: {type: string}
              gitlabVersion: {type: string}
              publication: {type: string}
              replicationSlot: {type: string}
              streamName: {type: string}
              tablesSource: {type: string}
              tablesImage: {type: string}
              tableCount: {type: integer, format: int32}
