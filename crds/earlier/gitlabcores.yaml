# The earlier release, which has chart.version. `validate` has it built in, and tests install it.
# This is not the Operator's own definition: never install it beside one. After an edit, run `make schema`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gitlabcores.apps.gitlab.com
spec:
  group: apps.gitlab.com
  scope: Namespaced
  names:
    kind: GitLabCore
    listKind: GitLabCoreList
    plural: gitlabcores
    singular: gitlabcore
    shortNames: [glc]
  versions:
  - name: v2alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - {name: STATUS, type: string, jsonPath: .status.phase}
    - {name: VERSION, type: string, jsonPath: .status.version}
    - {name: GITLAB, type: string, jsonPath: .status.gitlabVersion}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          metadata: {type: object}
          spec:
            type: object
            properties:
              hostname: {type: string, minLength: 1, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)+$'}
              edition: {type: string, enum: [ce, ee], default: ee}
              license:
                type: object
                required: [secretRef]
                properties:
                  secretRef:
                    type: object
                    required: [name, key]
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253}
                      key: {type: string, minLength: 1, maxLength: 253}
              postgresql:
                type: object
                required: [host, passwordSecretRef]
                properties:
                  host: {type: string, minLength: 1, maxLength: 253}
                  passwordSecretRef:
                    type: object
                    required: [name, key]
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253}
                      key: {type: string, minLength: 1, maxLength: 253}
              redis:
                type: object
                required: [host, passwordSecretRef]
                properties:
                  host: {type: string, minLength: 1, maxLength: 253}
                  passwordSecretRef:
                    type: object
                    required: [name, key]
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253}
                      key: {type: string, minLength: 1, maxLength: 253}
              objectStorage:
                type: object
                required: [connectionSecretRef]
                properties:
                  connectionSecretRef:
                    type: object
                    required: [name, key]
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253}
                      key: {type: string, minLength: 1, maxLength: 253}
              openbao:
                type: object
                required: [postgresql, serviceAccount]
                properties:
                  postgresql:
                    type: object
                    required: [host, passwordSecretRef]
                    properties:
                      host: {type: string, minLength: 1, maxLength: 253}
                      port: {type: integer, format: int32, minimum: 1, maximum: 65535, default: 5432}
                      database: {type: string, minLength: 1, maxLength: 63, default: openbao}
                      username: {type: string, minLength: 1, maxLength: 63, default: openbao}
                      passwordSecretRef:
                        type: object
                        required: [name, key]
                        properties:
                          name: {type: string, minLength: 1, maxLength: 253}
                          key: {type: string, minLength: 1, maxLength: 253}
                  serviceAccount:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253}
              upgrade:
                type: object
                properties:
                  skipBatchedMigrationCheck: {type: boolean}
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
              targetVersion: {type: string}
              availableVersion: {type: string}
