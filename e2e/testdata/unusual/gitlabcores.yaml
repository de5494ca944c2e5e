# Shapes that crds/ does not use, but that a release of the Operator might.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gitlabcores.apps.gitlab.com
spec:
  group: apps.gitlab.com
  scope: Namespaced
  names: {kind: GitLabCore, listKind: GitLabCoreList, plural: gitlabcores, singular: gitlabcore}
  versions:
  - name: v2alpha1
    served: true
    storage: true
    subresources:
      status: {}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              selector:
                type: object
                maxProperties: 3
                additionalProperties: {type: string, maxLength: 12}
              routes:
                type: object
                minProperties: 1
                additionalProperties:
                  type: object
                  required: [port]
                  properties:
                    port: {type: integer, minimum: 1, maximum: 65535}
                    weight: {type: integer, minimum: 0, default: 1}
                  x-kubernetes-validations:
                  - {rule: self.port != 22, message: is reserved for SSH, fieldPath: .port}
              log.level: {type: string, enum: [debug, info]}
              surge: {x-kubernetes-int-or-string: true, pattern: '^\d+%$', minimum: 0}
              note: {type: string, nullable: true, maxLength: 10}
              replicas: {type: integer, format: int32, nullable: true, default: 2}
              mode: {type: string, enum: [fast, safe], default: safe}
              listeners:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name, protocol]
                items:
                  type: object
                  required: [name]
                  properties:
                    name: {type: string, minLength: 1}
                    protocol: {type: string, enum: [TCP, UDP], default: TCP}
                    port: {type: integer, minimum: 1024, maximum: 65535}
              zones:
                type: array
                x-kubernetes-list-type: set
                minItems: 1
                maxItems: 3
                items: {type: string, pattern: '^[a-z]+$'}
              steps:
                type: array
                items:
                  type: object
                  required: [run]
                  properties:
                    run: {type: string, minLength: 2}
                    retries: {type: integer, maximum: 5, default: 0}
              grid:
                type: array
                items:
                  type: array
                  maxItems: 2
                  items: {type: integer, nullable: true, minimum: 0}
              ratio: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 1}
              blocks: {type: integer, format: int64, multipleOf: 4, maximum: 64, exclusiveMaximum: true}
              since: {type: string, format: date-time}
              address: {type: string, format: ipv4}
              origin:
                type: object
                properties:
                  git: {type: string}
                  oci: {type: string}
                oneOf:
                - required: [git]
                - required: [oci]
              window:
                type: object
                properties:
                  from: {type: integer}
                  to: {type: integer}
                anyOf:
                - required: [from]
                - required: [to]
              account:
                type: string
                allOf:
                - minLength: 2
                - maxLength: 8
                not: {enum: [root]}
              tuning:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                properties:
                  workers: {type: integer, minimum: 1}
                  cache:
                    type: object
                    properties:
                      enabled: {type: boolean, default: true}
              anything: {x-kubernetes-preserve-unknown-fields: true}
              template:
                type: object
                x-kubernetes-embedded-resource: true
                x-kubernetes-preserve-unknown-fields: true
                example: {apiVersion: v1, kind: ConfigMap, metadata: {name: extra}, data: {a: b}}
          status:
            type: object
            x-kubernetes-preserve-unknown-fields: true
