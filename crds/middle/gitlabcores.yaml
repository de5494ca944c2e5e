# This is not the GitLab Operator's own definition: it is partly inferred, and serves the demo, the tests and
# the built-in OpenAPI document. Never install it beside a real Operator's. After an edit, run `make schema`.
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
        description: A GitLab instance, which the GitLab Operator deploys from the GitLab Helm chart.
        type: object
        properties:
          apiVersion:
            description: API group and version of this object.
            type: string
          kind:
            description: Kind of this object.
            type: string
          metadata:
            type: object
          spec:
            description: How the instance should be configured.
            type: object
            example:
              domain: example.com
              edition: ee
              version:
                type: Static
                version: '10.2.0'
              postgresql:
                host: postgresql.databases.svc.cluster.local
                passwordSecretRef:
                  name: gitlab-postgresql
                  key: password
              redis:
                host: valkey.databases.svc.cluster.local
                passwordSecretRef:
                  name: gitlab-redis
                  key: password
              objectStorage:
                connectionSecretRef:
                  name: gitlab-object-storage
                  key: connection
              clickhouse:
                url: http://clickhouse.databases.svc.cluster.local:8123
                database: gitlab_clickhouse_main_production
                username: gitlab
                passwordSecretRef:
                  name: gitlab-clickhouse
                  key: password
              chart:
                values:
                  global:
                    time_zone: Europe/Amsterdam
            properties:
              domain:
                description: Base domain in lower case. GitLab is served at gitlab.<domain>.
                type: string
                minLength: 1
                maxLength: 253
                pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)+$'
                example: example.com
              edition:
                description: >-
                  Community Edition (ce) or Enterprise Edition (ee). Enterprise Edition runs the free features without a
                  license.
                type: string
                enum: [ce, ee]
                default: ee
              version:
                description: >-
                  Which version of the GitLab chart runs: a fixed one, or a channel that the Operator follows.
                type: object
                x-kubernetes-validations:
                - rule: self.type != 'Static' || has(self.version) != has(self.versionRef)
                  message: the type Static needs exactly one of version and versionRef
                - rule: self.type == 'Static' || !has(self.version)
                  message: is allowed only with the type Static
                  fieldPath: .version
                - rule: self.type == 'Static' || !has(self.versionRef)
                  message: is allowed only with the type Static
                  fieldPath: .versionRef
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
                  type:
                    description: >-
                      Static stays on one version. Patch follows the patches of one minor release. Latest, Previous and
                      OldestSupported follow the newest release, the one before it, or the oldest that is still
                      supported.
                    type: string
                    enum: [Static, Patch, Latest, Previous, OldestSupported]
                    default: Static
                  version:
                    description: >-
                      Exact chart version, such as 10.2.0. It is the chart's number, not GitLab's. Only for Static.
                    type: string
                    pattern: '^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-((?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*)(?:\.(?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*))*))?(?:\+([0-9a-zA-Z-]+(?:\.[0-9a-zA-Z-]+)*))?$'
                    example: '10.2.0'
                  versionRef:
                    description: Reads the chart version from a ConfigMap, so that one edit can move several resources.
                    type: object
                    required: [name, key]
                    properties:
                      kind:
                        description: Kind of the object that holds the version.
                        type: string
                        enum: [ConfigMap]
                        default: ConfigMap
                      name:
                        description: Name of a ConfigMap in the same namespace.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: gitlab-versions
                      key:
                        description: Key of the ConfigMap that holds the version.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: gitlab
                  minor:
                    description: Minor release of the chart whose patches are followed, such as 10.3. Only for Patch.
                    type: string
                    pattern: '^(0|[1-9]\d*)\.(0|[1-9]\d*)$'
                    example: '10.3'
                  major:
                    description: >-
                      Major release of the chart that the channel stays within. Only for Latest, Previous and
                      OldestSupported.
                    type: integer
                    format: int32
                    minimum: 1
                    example: 10
              license:
                description: The license that unlocks Premium or Ultimate features.
                type: object
                required: [secretRef]
                properties:
                  secretRef:
                    description: The Secret that holds the license.
                    type: object
                    required: [name, key]
                    properties:
                      name:
                        description: Name of a Secret in the same namespace.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: gitlab-license
                      key:
                        description: Key of the Secret that holds the value.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: license
              postgresql:
                description: The PostgreSQL server that holds GitLab's main database.
                type: object
                required: [host, passwordSecretRef]
                properties:
                  host:
                    description: Host name of the PostgreSQL server.
                    type: string
                    minLength: 1
                    maxLength: 253
                    example: postgresql.databases.svc.cluster.local
                  passwordSecretRef:
                    description: The Secret that holds the password of GitLab's database role.
                    type: object
                    required: [name, key]
                    properties:
                      name:
                        description: Name of a Secret in the same namespace.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: gitlab-postgresql
                      key:
                        description: Key of the Secret that holds the value.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: password
              redis:
                description: The Redis or Valkey server for caches, sessions and job queues.
                type: object
                required: [host, passwordSecretRef]
                properties:
                  host:
                    description: Host name of the Redis or Valkey server.
                    type: string
                    minLength: 1
                    maxLength: 253
                    example: valkey.databases.svc.cluster.local
                  passwordSecretRef:
                    description: The Secret that holds the server's password.
                    type: object
                    required: [name, key]
                    properties:
                      name:
                        description: Name of a Secret in the same namespace.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: gitlab-redis
                      key:
                        description: Key of the Secret that holds the value.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: password
              objectStorage:
                description: >-
                  Object storage for artifacts, uploads, packages and the like. Setting it turns consolidated storage
                  on, with one connection for all of them.
                type: object
                required: [connectionSecretRef]
                properties:
                  connectionSecretRef:
                    description: 'The Secret that holds the connection settings: provider, region and credentials.'
                    type: object
                    required: [name, key]
                    properties:
                      name:
                        description: Name of a Secret in the same namespace.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: gitlab-object-storage
                      key:
                        description: Key of the Secret that holds the value.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: connection
              clickhouse:
                description: The ClickHouse server for analytics. A Siphon starts only once this is set.
                type: object
                required: [url, database, username, passwordSecretRef]
                properties:
                  url:
                    description: Address of ClickHouse's HTTP interface, starting with http:// or https://.
                    type: string
                    maxLength: 2048
                    pattern: '^https?://'
                    example: http://clickhouse.databases.svc.cluster.local:8123
                  database:
                    description: Name of the ClickHouse database.
                    type: string
                    minLength: 1
                    maxLength: 63
                    example: gitlab_clickhouse_main_production
                  username:
                    description: User that GitLab signs in as.
                    type: string
                    minLength: 1
                    maxLength: 63
                    example: gitlab
                  passwordSecretRef:
                    description: The Secret that holds the user's password.
                    type: object
                    required: [name, key]
                    properties:
                      name:
                        description: Name of a Secret in the same namespace.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: gitlab-clickhouse
                      key:
                        description: Key of the Secret that holds the value.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: password
              networking:
                description: >-
                  How traffic reaches GitLab through the Gateway API: by an Envoy Gateway controller, a GatewayClass or
                  a Gateway. Without it the Gateway API is not used.
                type: object
                x-kubernetes-validations:
                - rule: '(has(self.envoyGatewayController) ? 1 : 0) + (has(self.gatewayClass) ? 1 : 0) + (has(self.gateway) ? 1 : 0) <= 1'
                  message: set at most one of envoyGatewayController, gatewayClass and gateway
                properties:
                  envoyGatewayController:
                    description: Have the Operator create a GatewayClass and a Gateway for an Envoy Gateway controller.
                    type: object
                    properties:
                      controllerName:
                        description: Name that the Envoy Gateway controller answers to. It cannot be changed later.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: gateway.envoyproxy.io/gatewayclass-controller
                        x-kubernetes-validations:
                        - rule: self == oldSelf
                          message: cannot be changed once it is set
                  gatewayClass:
                    description: Have the Operator create a Gateway of a class that already exists.
                    type: object
                    required: [name]
                    properties:
                      name:
                        description: Name of the GatewayClass.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: envoy
                      configureEnvoy:
                        description: >-
                          Also create the Envoy Gateway policies that GitLab needs. Turn it on only if Envoy Gateway
                          serves the traffic.
                        type: boolean
                  gateway:
                    description: Attach GitLab's routes to a Gateway that already exists.
                    type: object
                    required: [name]
                    properties:
                      name:
                        description: Name of the Gateway.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: shared
                      namespace:
                        description: Namespace of the Gateway, if it is not the instance's own.
                        type: string
                        minLength: 1
                        maxLength: 63
                        example: envoy-gateway-system
                      configureEnvoy:
                        description: >-
                          Also create the Envoy Gateway policies that GitLab needs. Turn it on only if Envoy Gateway
                          serves the traffic.
                        type: boolean
                  certManager:
                    description: Have cert-manager issue GitLab's TLS certificates.
                    type: object
                    properties:
                      issuerRef:
                        description: The issuer that signs the certificates.
                        type: object
                        required: [name]
                        properties:
                          name:
                            description: Name of the issuer.
                            type: string
                            minLength: 1
                            maxLength: 253
                            example: letsencrypt
                          kind:
                            description: An Issuer in the same namespace, or a ClusterIssuer.
                            type: string
                            enum: [Issuer, ClusterIssuer]
              certificates:
                description: Certificates that GitLab trusts when it connects to other services.
                type: object
                properties:
                  customCAs:
                    description: Certificate authorities to trust on top of the public ones.
                    type: array
                    items:
                      description: One Secret or ConfigMap with CA certificates in PEM form.
                      type: object
                      x-kubernetes-validations:
                      - rule: has(self.secret) != has(self.configMap)
                        message: set exactly one of secret and configMap
                      properties:
                        secret:
                          description: Name of a Secret that holds the certificates.
                          type: string
                          minLength: 1
                          maxLength: 253
                          example: internal-ca
                        configMap:
                          description: Name of a ConfigMap that holds the certificates.
                          type: string
                          minLength: 1
                          maxLength: 253
                          example: trust-bundle
                        keys:
                          description: The keys to read. Without any, every key is read.
                          type: array
                          items:
                            description: A key that holds a certificate.
                            type: string
                            minLength: 1
                            maxLength: 253
                            example: ca.crt
              components:
                description: Which parts of GitLab run. A part that is not listed keeps its usual state.
                type: object
                properties:
                  webservice:
                    description: The web interface and the API. On unless turned off.
                    type: object
                    required: [enabled]
                    properties:
                      enabled:
                        description: Whether the web service runs.
                        type: boolean
                  sidekiq:
                    description: Background jobs. On unless turned off.
                    type: object
                    required: [enabled]
                    properties:
                      enabled:
                        description: Whether Sidekiq runs.
                        type: boolean
                  gitaly:
                    description: Storage of Git repositories. On unless turned off.
                    type: object
                    required: [enabled]
                    properties:
                      enabled:
                        description: Whether Gitaly runs.
                        type: boolean
                  gitlabShell:
                    description: Git over SSH. On unless turned off.
                    type: object
                    required: [enabled]
                    properties:
                      enabled:
                        description: Whether GitLab Shell runs.
                        type: boolean
                  kas:
                    description: The server that GitLab agents for Kubernetes connect to. On unless turned off.
                    type: object
                    required: [enabled]
                    properties:
                      enabled:
                        description: Whether the agent server runs.
                        type: boolean
                  gitlabExporter:
                    description: Prometheus metrics about the database and job queues. On unless turned off.
                    type: object
                    required: [enabled]
                    properties:
                      enabled:
                        description: Whether the exporter runs.
                        type: boolean
                  mailroom:
                    description: Incoming email, such as replies to notifications. On unless turned off.
                    type: object
                    required: [enabled]
                    properties:
                      enabled:
                        description: Whether Mailroom runs.
                        type: boolean
                  gitlabPages:
                    description: Static websites published from projects. Off unless turned on.
                    type: object
                    required: [enabled]
                    properties:
                      enabled:
                        description: Whether GitLab Pages runs.
                        type: boolean
                  registry:
                    description: The container registry. Off unless turned on; it then needs storage and a database.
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
                      enabled:
                        description: Whether the registry runs. Its settings may stay while it is off.
                        type: boolean
                      storage:
                        description: Where the registry keeps images.
                        type: object
                        required: [secretRef]
                        properties:
                          secretRef:
                            description: The Secret that holds the registry's storage settings.
                            type: object
                            required: [name, key]
                            properties:
                              name:
                                description: Name of a Secret in the same namespace.
                                type: string
                                minLength: 1
                                maxLength: 253
                                example: registry-storage
                              key:
                                description: Key of the Secret that holds the value.
                                type: string
                                minLength: 1
                                maxLength: 253
                                example: config
                      database:
                        description: The PostgreSQL database that the registry keeps its data in.
                        type: object
                        required: [host, passwordSecretRef]
                        properties:
                          host:
                            description: Host name of the PostgreSQL server.
                            type: string
                            minLength: 1
                            maxLength: 253
                            example: postgresql.databases.svc.cluster.local
                          port:
                            description: Port of the PostgreSQL server.
                            type: integer
                            format: int32
                            minimum: 1
                            maximum: 65535
                            default: 5432
                          database:
                            description: Name of the database.
                            type: string
                            minLength: 1
                            maxLength: 63
                            default: registry
                          username:
                            description: Role to sign in as.
                            type: string
                            minLength: 1
                            maxLength: 63
                            default: registry
                          passwordSecretRef:
                            description: The Secret that holds the role's password.
                            type: object
                            required: [name, key]
                            properties:
                              name:
                                description: Name of a Secret in the same namespace.
                                type: string
                                minLength: 1
                                maxLength: 253
                                example: registry-postgresql
                              key:
                                description: Key of the Secret that holds the value.
                                type: string
                                minLength: 1
                                maxLength: 253
                                example: password
                  toolbox:
                    description: >-
                      A pod for backups, restores and maintenance tasks. Off unless turned on; it then needs a place for
                      backups.
                    type: object
                    required: [enabled]
                    x-kubernetes-validations:
                    - rule: '!self.enabled || has(self.backups)'
                      message: is required while the toolbox is enabled
                      fieldPath: .backups
                    properties:
                      enabled:
                        description: Whether the toolbox runs. Its settings may stay while it is off.
                        type: boolean
                      backups:
                        description: When backups are made, and where they go.
                        type: object
                        required: [storage]
                        properties:
                          schedule:
                            description: >-
                              When to back up, as a cron expression. Without it, backups are made only by hand.
                            type: string
                            minLength: 1
                            maxLength: 253
                            example: '0 2 * * *'
                          storage:
                            description: The object storage that receives backups.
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
                              secretRef:
                                description: The Secret that holds the settings and credentials for the storage.
                                type: object
                                required: [name, key]
                                properties:
                                  name:
                                    description: Name of a Secret in the same namespace.
                                    type: string
                                    minLength: 1
                                    maxLength: 253
                                    example: backup-storage
                                  key:
                                    description: Key of the Secret that holds the value.
                                    type: string
                                    minLength: 1
                                    maxLength: 253
                                    example: config
                              backend:
                                description: >-
                                  Amazon S3 or a compatible service (s3), Google Cloud Storage (gcs), or Azure Blob
                                  Storage (azure).
                                type: string
                                enum: [s3, gcs, azure]
                                default: s3
                              gcpProject:
                                description: Google Cloud project that owns the bucket. Only for gcs, which needs it.
                                type: string
                                minLength: 1
                                maxLength: 253
                                example: my-project
                  openbao:
                    description: >-
                      OpenBao, which backs GitLab's secrets manager. Off unless turned on; it then needs a database and
                      a ServiceAccount.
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
                      enabled:
                        description: Whether OpenBao runs. Its settings may stay while it is off.
                        type: boolean
                      postgresql:
                        description: The PostgreSQL database that OpenBao keeps its data in.
                        type: object
                        required: [host, passwordSecretRef]
                        properties:
                          host:
                            description: Host name of the PostgreSQL server.
                            type: string
                            minLength: 1
                            maxLength: 253
                            example: postgresql.databases.svc.cluster.local
                          port:
                            description: Port of the PostgreSQL server.
                            type: integer
                            format: int32
                            minimum: 1
                            maximum: 65535
                            default: 5432
                          database:
                            description: Name of the database.
                            type: string
                            minLength: 1
                            maxLength: 63
                            default: openbao
                          username:
                            description: Role to sign in as.
                            type: string
                            minLength: 1
                            maxLength: 63
                            default: openbao
                          passwordSecretRef:
                            description: The Secret that holds the role's password.
                            type: object
                            required: [name, key]
                            properties:
                              name:
                                description: Name of a Secret in the same namespace.
                                type: string
                                minLength: 1
                                maxLength: 253
                                example: openbao-postgresql
                              key:
                                description: Key of the Secret that holds the value.
                                type: string
                                minLength: 1
                                maxLength: 253
                                example: password
                      serviceAccount:
                        description: The ServiceAccount that OpenBao runs as.
                        type: object
                        required: [name]
                        properties:
                          name:
                            description: Name of a ServiceAccount in the same namespace.
                            type: string
                            minLength: 1
                            maxLength: 253
                            example: openbao
              upgrade:
                description: How the Operator carries out an upgrade.
                type: object
                properties:
                  skipBatchedMigrationCheck:
                    description: >-
                      Do not wait for batched background migrations to finish. Upgrading while some are pending can
                      leave the database broken.
                    type: boolean
              orbitRef:
                description: The Orbit that this instance is connected to.
                type: object
                required: [name]
                properties:
                  name:
                    description: Name of an Orbit in the same namespace.
                    type: string
                    minLength: 1
                    maxLength: 253
                    example: gitlab-orbit
              chart:
                description: Settings passed straight to the GitLab Helm chart, for whatever has no field of its own.
                type: object
                properties:
                  values:
                    description: >-
                      Helm values for the GitLab chart, in any shape. They win over the typed fields. Refer to Secrets
                      by name here; do not write a password or token into them.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  valuesFrom:
                    description: >-
                      ConfigMaps and Secrets to read more Helm values from. Later entries win over earlier ones.
                    type: array
                    items:
                      description: One source of Helm values.
                      type: object
                      required: [kind, name]
                      properties:
                        kind:
                          description: Whether the values are in a ConfigMap or a Secret.
                          type: string
                          enum: [ConfigMap, Secret]
                        name:
                          description: Name of the ConfigMap or Secret, in the same namespace.
                          type: string
                          minLength: 1
                          maxLength: 253
                          example: gitlab-values
                        valuesKey:
                          description: Key that holds the values, as YAML.
                          type: string
                          minLength: 1
                          maxLength: 253
                          default: values.yaml
                        optional:
                          description: Carry on without these values if the object is missing.
                          type: boolean
          status:
            description: What the Operator last reported.
            type: object
            properties:
              conditions:
                description: >-
                  The state in detail: Initialized (the chart was rendered and applied), Available (the workloads are
                  ready), Progressing (the step of an upgrade) and Upgradeable (there is a path to the wanted version).
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [type]
                items:
                  description: One observation by the Operator.
                  type: object
                  required: [type, status, reason, message, lastTransitionTime]
                  properties:
                    type:
                      description: What the condition is about, such as Available.
                      type: string
                      maxLength: 316
                      pattern: '^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$'
                    status:
                      description: Whether the condition holds.
                      type: string
                      enum: ['True', 'False', Unknown]
                    reason:
                      description: The cause, as one word that a program can match.
                      type: string
                      minLength: 1
                      maxLength: 1024
                      pattern: '^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$'
                    message:
                      description: The cause, for a person to read. It may be empty.
                      type: string
                      maxLength: 32768
                    lastTransitionTime:
                      description: When the condition last changed its status.
                      type: string
                      format: date-time
                    observedGeneration:
                      description: >-
                        The generation that the Operator was looking at. A lower one than the current means that the
                        condition predates the last change.
                      type: integer
                      format: int64
                      minimum: 0
              phase:
                description: The state in one word, usually Preparing, Upgrading, Running or Failed.
                type: string
              version:
                description: Chart version that is deployed.
                type: string
              gitlabVersion:
                description: GitLab version that the deployed chart runs.
                type: string
              targetVersion:
                description: Chart version that the Operator is working towards.
                type: string
              availableVersion:
                description: Newest chart version that the Operator knows of.
                type: string
              upgradeVersions:
                description: Chart versions that the instance can be upgraded to.
                type: array
                items:
                  description: A version, exactly as the Operator wrote it.
                  type: string
