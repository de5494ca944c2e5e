# The latest release, which counts in GitLab's numbers. `validate` has it built in, and tests install it.
# It is partly inferred, and differs from crds/middle only in its versions, so only those have descriptions.
# This is not the Operator's own definition: never install it beside one. After an edit, run `make schema`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: orbits.apps.gitlab.com}
spec:
  group: apps.gitlab.com
  scope: Namespaced
  names: {kind: Orbit, listKind: OrbitList, plural: orbits, singular: orbit, shortNames: [orb]}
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
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-validations:
        - {rule: size(self.metadata.name) <= 44, message: the name must be at most 44 characters long}
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          metadata: {type: object}
          spec:
            type: object
            required: [gitlabRef, siphonRef, datalake, graph, jwtSecretRef]
            properties:
              gitlabRef:
                type: object
                required: [name]
                properties:
                  name: {type: string, minLength: 1, maxLength: 253}
              siphonRef:
                type: object
                required: [name]
                properties:
                  name: {type: string, minLength: 1, maxLength: 253}
              datalake:
                type: object
                required: [username, passwordSecretRef]
                x-kubernetes-validations:
                - rule: self.port != 9000
                  message: must not be 9000, ClickHouse's native port; Orbit speaks HTTP, usually on 8123
                  fieldPath: .port
                properties:
                  username: {type: string, minLength: 1, maxLength: 63}
                  passwordSecretRef: &secretKey
                    type: object
                    required: [name, key]
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253}
                      key: {type: string, minLength: 1, maxLength: 253}
                  port: {type: integer, format: int32, minimum: 1, maximum: 65535, default: 8123}
                  ssl: {type: boolean, default: false}
              graph:
                type: object
                required: [host, database, username, passwordSecretRef]
                x-kubernetes-validations:
                - rule: self.port != 9000
                  message: must not be 9000, ClickHouse's native port; Orbit speaks HTTP, usually on 8123
                  fieldPath: .port
                - rule: '!has(self.readUsername) || has(self.readPasswordSecretRef)'
                  message: is required when readUsername is set
                  fieldPath: .readPasswordSecretRef
                - rule: '!has(self.readPasswordSecretRef) || has(self.readUsername)'
                  message: is required when readPasswordSecretRef is set
                  fieldPath: .readUsername
                properties:
                  host:
                    type: string
                    minLength: 1
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                  database: {type: string, minLength: 1, maxLength: 63}
                  username: {type: string, minLength: 1, maxLength: 63}
                  passwordSecretRef: *secretKey
                  port: {type: integer, format: int32, minimum: 1, maximum: 65535, default: 8123}
                  ssl: {type: boolean, default: false}
                  readUsername: {type: string, minLength: 1, maxLength: 63}
                  readPasswordSecretRef: *secretKey
              jwtSecretRef: *secretKey
              tls:
                type: object
                required: [secretName]
                properties:
                  secretName: {type: string, minLength: 1, maxLength: 253}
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
                    description: Exact version of the Orbit chart, such as 1.2.0.
                    example: 1.2.0
                description: Pins the Orbit chart. Without it the Orbit follows the release of its instance.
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
              grpcEndpoint: {type: string}
              caSecretRef:
                type: object
                properties:
                  name: {type: string}
                  key: {type: string}
              chartVersion: {type: string, description: Chart version that is deployed.}
