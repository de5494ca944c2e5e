# The latest release, which counts in GitLab's numbers. `validate` has it built in, and tests install it.
# It is partly inferred, and differs from crds/middle only in its versions, so only those have descriptions.
# This is not the Operator's own definition: never install it beside one. After an edit, run `make schema`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gitlabcores.apps.gitlab.com}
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
              domain:
                type: string
                minLength: 1
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)+$
              edition: {type: string, enum: [ce, ee], default: ee}
              version:
                type: object
                x-kubernetes-validations:
                - rule: self.type != 'Static' || [has(self.version), has(self.versionRef), has(self.chartVersion)].exists_one(given, given)
                  message: the type Static needs exactly one of version, versionRef and chartVersion
                - rule: self.type == 'Static' || !has(self.version)
                  message: is allowed only with the type Static
                  fieldPath: .version
                - rule: self.type == 'Static' || !has(self.versionRef)
                  message: is allowed only with the type Static
                  fieldPath: .versionRef
                - rule: self.type == 'Static' || !has(self.chartVersion)
                  message: is allowed only with the type Static
                  fieldPath: .chartVersion
                - rule: self.type != 'Patch' || has(self.minor)
                  message: is required with the type Patch
                  fieldPath: .minor
                - rule: self.type == 'Patch' || !has(self.minor)
                  message: is allowed only with the type Patch
                  fieldPath: .minor
                - rule: self.type in ['Latest', 'Previous', 'OldestSupported'] || !has(self.major)
                  message: is allowed only with the types Latest, Previous and OldestSupported
                  fieldPath: .major
                properties:
                  type: {type: string, enum: [Static, Patch, Latest, Previous, OldestSupported], default: Static}
                  version:
                    type: string
                    pattern: ^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-((?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*)(?:\.(?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*))*))?(?:\+([0-9a-zA-Z-]+(?:\.[0-9a-zA-Z-]+)*))?$
                    description: Exact GitLab version, such as 19.2.0. Only for Static.
                    example: 19.2.0
                  versionRef:
                    type: object
                    required: [name, key]
                    properties:
                      kind: {type: string, enum: [ConfigMap], default: ConfigMap}
                      name: {type: string, minLength: 1, maxLength: 253}
                      key: {type: string, minLength: 1, maxLength: 253}
                    description: Reads the GitLab version from a ConfigMap.
                  minor:
                    type: string
                    pattern: ^(0|[1-9]\d*)\.(0|[1-9]\d*)$
                    description: Minor release of GitLab whose patches are followed, such as 19.3. Only for Patch.
                    example: '19.3'
                  major:
                    type: integer
                    format: int32
                    minimum: 1
                    description: Major release of GitLab that the channel stays within. By default it is the one that the instance runs.
                    example: 19
                  chartVersion:
                    type: string
                    pattern: ^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-((?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*)(?:\.(?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*))*))?(?:\+([0-9a-zA-Z-]+(?:\.[0-9a-zA-Z-]+)*))?$
                    description: Exact chart version, such as 10.2.0, in place of a GitLab version. Only for Static.
                    example: 10.2.0
                description: Which version of GitLab runs. Without it the instance follows Latest.
              license:
                type: object
                required: [secretRef]
                properties:
                  secretRef: &secretKey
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
                  passwordSecretRef: *secretKey
              redis:
                type: object
                required: [host, passwordSecretRef]
                properties:
                  host: {type: string, minLength: 1, maxLength: 253}
                  passwordSecretRef: *secretKey
              objectStorage:
                type: object
                required: [connectionSecretRef]
                properties:
                  connectionSecretRef: *secretKey
              clickhouse:
                type: object
                required: [url, database, username, passwordSecretRef]
                properties:
                  url: {type: string, maxLength: 2048, pattern: '^https?://'}
                  database: {type: string, minLength: 1, maxLength: 63}
                  username: {type: string, minLength: 1, maxLength: 63}
                  passwordSecretRef: *secretKey
              networking:
                type: object
                x-kubernetes-validations:
                - rule: '(has(self.envoyGatewayController) ? 1 : 0) + (has(self.gatewayClass) ? 1 : 0) + (has(self.gateway) ? 1 : 0) <= 1'
                  message: set at most one of envoyGatewayController, gatewayClass and gateway
                properties:
                  envoyGatewayController:
                    type: object
                    properties:
                      controllerName:
                        type: string
                        minLength: 1
                        maxLength: 253
                        x-kubernetes-validations:
                        - {rule: self == oldSelf, message: cannot be changed once it is set}
                  gatewayClass:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253}
                      configureEnvoy: {type: boolean}
                  gateway:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string, minLength: 1, maxLength: 253}
                      namespace: {type: string, minLength: 1, maxLength: 63}
                      configureEnvoy: {type: boolean}
                  certManager:
                    type: object
                    properties:
                      issuerRef:
                        type: object
                        required: [name]
                        properties:
                          name: {type: string, minLength: 1, maxLength: 253}
                          kind: {type: string, enum: [Issuer, ClusterIssuer]}
              certificates:
                type: object
                properties:
                  customCAs:
                    type: array
                    items:
                      type: object
                      x-kubernetes-validations:
                      - {rule: has(self.secret) != has(self.configMap), message: set exactly one of secret and configMap}
                      properties:
                        secret: {type: string, minLength: 1, maxLength: 253}
                        configMap: {type: string, minLength: 1, maxLength: 253}
                        keys:
                          type: array
                          items: {type: string, minLength: 1, maxLength: 253}
              components:
                type: object
                properties:
                  webservice:
                    type: object
                    required: [enabled]
                    properties:
                      enabled: {type: boolean}
                  sidekiq:
                    type: object
                    required: [enabled]
                    properties:
                      enabled: {type: boolean}
                  gitaly:
                    type: object
                    required: [enabled]
                    properties:
                      enabled: {type: boolean}
                  gitlabShell:
                    type: object
                    required: [enabled]
                    properties:
                      enabled: {type: boolean}
                  kas:
                    type: object
                    required: [enabled]
                    properties:
                      enabled: {type: boolean}
                  gitlabExporter:
                    type: object
                    required: [enabled]
                    properties:
                      enabled: {type: boolean}
                  mailroom:
                    type: object
                    required: [enabled]
                    properties:
                      enabled: {type: boolean}
                  gitlabPages:
                    type: object
                    required: [enabled]
                    properties:
                      enabled: {type: boolean}
                  registry:
                    type: object
                    required: [enabled]
                    x-kubernetes-validations:
                    - rule: '!self.enabled || has(self.storage)'
                      message: is required while the registry is enabled
                      fieldPath: .storage
                    - rule: '!self.enabled || has(self.database)'
                      message: is required while the registry is enabled
                      fieldPath: .database
                    properties:
                      enabled: {type: boolean}
                      storage:
                        type: object
                        required: [secretRef]
                        properties:
                          secretRef: *secretKey
                      database:
                        type: object
                        required: [host, passwordSecretRef]
                        properties:
                          host: {type: string, minLength: 1, maxLength: 253}
                          port: {type: integer, format: int32, minimum: 1, maximum: 65535, default: 5432}
                          database: {type: string, minLength: 1, maxLength: 63, default: registry}
                          username: {type: string, minLength: 1, maxLength: 63, default: registry}
                          passwordSecretRef: *secretKey
                  toolbox:
                    type: object
                    required: [enabled]
                    x-kubernetes-validations:
                    - rule: '!self.enabled || has(self.backups)'
                      message: is required while the toolbox is enabled
                      fieldPath: .backups
                    properties:
                      enabled: {type: boolean}
                      backups:
                        type: object
                        required: [storage]
                        properties:
                          schedule: {type: string, minLength: 1, maxLength: 253}
                          storage:
                            type: object
                            required: [secretRef]
                            x-kubernetes-validations:
                            - rule: self.backend != 'gcs' || has(self.gcpProject)
                              message: is required with the backend gcs
                              fieldPath: .gcpProject
                            - rule: self.backend == 'gcs' || !has(self.gcpProject)
                              message: is allowed only with the backend gcs
                              fieldPath: .gcpProject
                            properties:
                              secretRef: *secretKey
                              backend: {type: string, enum: [s3, gcs, azure], default: s3}
                              gcpProject: {type: string, minLength: 1, maxLength: 253}
                  openbao:
                    type: object
                    required: [enabled]
                    x-kubernetes-validations:
                    - rule: '!self.enabled || has(self.postgresql)'
                      message: is required while OpenBao is enabled
                      fieldPath: .postgresql
                    - rule: '!self.enabled || has(self.serviceAccount)'
                      message: is required while OpenBao is enabled
                      fieldPath: .serviceAccount
                    properties:
                      enabled: {type: boolean}
                      postgresql:
                        type: object
                        required: [host, passwordSecretRef]
                        properties:
                          host: {type: string, minLength: 1, maxLength: 253}
                          port: {type: integer, format: int32, minimum: 1, maximum: 65535, default: 5432}
                          database: {type: string, minLength: 1, maxLength: 63, default: openbao}
                          username: {type: string, minLength: 1, maxLength: 63, default: openbao}
                          passwordSecretRef: *secretKey
                      serviceAccount:
                        type: object
                        required: [name]
                        properties:
                          name: {type: string, minLength: 1, maxLength: 253}
              upgrade:
                type: object
                properties:
                  skipBatchedMigrationCheck: {type: boolean}
              orbitRef:
                type: object
                required: [name]
                properties:
                  name: {type: string, minLength: 1, maxLength: 253}
              chart:
                type: object
                properties:
                  values: {type: object, x-kubernetes-preserve-unknown-fields: true}
                  valuesFrom:
                    type: array
                    items:
                      type: object
                      required: [kind, name]
                      properties:
                        kind: {type: string, enum: [ConfigMap, Secret]}
                        name: {type: string, minLength: 1, maxLength: 253}
                        valuesKey: {type: string, minLength: 1, maxLength: 253, default: values.yaml}
                        optional: {type: boolean}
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
              version: {type: string, description: GitLab version that is deployed.}
              gitlabVersion: {type: string}
              targetVersion: {type: string, description: GitLab version that the Operator is working towards.}
              availableVersion: {type: string, description: Newest GitLab version that the Operator knows of.}
              upgradeVersions:
                type: array
                items: {type: string}
                description: GitLab versions that the instance can be upgraded to.
              chartVersion: {type: string, description: Chart version that is deployed.}
