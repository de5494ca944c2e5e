# This is not the GitLab Operator's own definition: it is partly inferred, and serves the demo, the tests and
# the built-in OpenAPI document. Never install it beside a real Operator's. After an edit, run `make schema`.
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
        description: >-
          A pipeline that copies row changes from an instance's PostgreSQL, through NATS JetStream, into ClickHouse. It
          starts once the instance has ClickHouse configured.
        type: object
        x-kubernetes-validations:
        - rule: size(self.metadata.name) <= 31
          message: the name must be at most 31 characters long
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
            description: How the pipeline should be configured.
            type: object
            example:
              gitlabRef:
                name: gitlab
              source:
                host: postgresql.databases.svc.cluster.local
                passwordSecretRef:
                  name: siphon-postgresql
                  key: password
              queue:
                url: nats://nats.nats.svc.cluster.local:4222
              sink:
                host: clickhouse.databases.svc.cluster.local
                database: gitlab_clickhouse_main_production
                username: siphon
                passwordSecretRef:
                  name: siphon-clickhouse
                  key: password
              version:
                type: Static
                version: '1.4.0'
            required: [gitlabRef, source, queue, sink]
            properties:
              gitlabRef:
                description: The GitLab instance that this Siphon belongs to.
                type: object
                required: [name]
                properties:
                  name:
                    description: Name of a GitLabCore in the same namespace.
                    type: string
                    minLength: 1
                    maxLength: 253
                    example: gitlab
              source:
                description: >-
                  The PostgreSQL database that changes are read from. The replication slot made there outlives the
                  Siphon, and fills the disk unless someone drops it.
                type: object
                required: [host, passwordSecretRef]
                properties:
                  host:
                    description: Host name of the primary PostgreSQL server, not of a replica or a connection pooler.
                    type: string
                    minLength: 1
                    maxLength: 253
                    pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
                    example: postgresql.databases.svc.cluster.local
                  port:
                    description: Port of the PostgreSQL server.
                    type: integer
                    format: int32
                    minimum: 1
                    maximum: 65535
                    default: 5432
                  database:
                    description: Database to read from. It cannot be changed later.
                    type: string
                    minLength: 1
                    maxLength: 63
                    default: gitlabhq_production
                    x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: cannot be changed once the Siphon exists
                  user:
                    description: Role to sign in as. It needs the right to replicate.
                    type: string
                    minLength: 1
                    maxLength: 63
                    default: siphon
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
                        example: siphon-postgresql
                      key:
                        description: Key of the Secret that holds the value.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: password
                  advisoryLockID:
                    description: >-
                      Number of the PostgreSQL advisory lock that keeps a second reader out. Change it only if something
                      else uses the same number.
                    type: integer
                    format: int32
                    minimum: 1
                    default: 1
                  sslMode:
                    description: >-
                      How strictly the connection is encrypted, from disable (never) to verify-full (always, with the
                      certificate and host name checked).
                    type: string
                    enum: [disable, allow, prefer, require, verify-ca, verify-full]
                    default: require
              queue:
                description: The NATS JetStream server that carries the changes. Its stream outlives the Siphon.
                type: object
                required: [url]
                properties:
                  url:
                    description: Address of the NATS server, starting with nats://.
                    type: string
                    minLength: 1
                    maxLength: 2048
                    pattern: '^nats://'
                    example: nats://nats.nats.svc.cluster.local:4222
                  auth:
                    description: User name and password, if NATS asks for them.
                    type: object
                    required: [usernameSecretRef, passwordSecretRef]
                    properties:
                      usernameSecretRef:
                        description: The Secret that holds the user name.
                        type: object
                        required: [name, key]
                        properties:
                          name:
                            description: Name of a Secret in the same namespace.
                            type: string
                            minLength: 1
                            maxLength: 253
                            example: siphon-nats
                          key:
                            description: Key of the Secret that holds the value.
                            type: string
                            minLength: 1
                            maxLength: 253
                            example: username
                      passwordSecretRef:
                        description: The Secret that holds the password.
                        type: object
                        required: [name, key]
                        properties:
                          name:
                            description: Name of a Secret in the same namespace.
                            type: string
                            minLength: 1
                            maxLength: 253
                            example: siphon-nats
                          key:
                            description: Key of the Secret that holds the value.
                            type: string
                            minLength: 1
                            maxLength: 253
                            example: password
                  tls:
                    description: Certificates for a TLS connection to NATS.
                    type: object
                    required: [secretName]
                    properties:
                      secretName:
                        description: Name of the Secret that holds the certificates.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: siphon-nats-tls
                      caCertKey:
                        description: Key of the Secret that holds the CA certificate.
                        type: string
                        minLength: 1
                        maxLength: 253
                        default: ca.crt
                      clientCertKey:
                        description: Key of the Secret that holds the client certificate.
                        type: string
                        minLength: 1
                        maxLength: 253
                        default: tls.crt
                      clientKeyKey:
                        description: Key of the Secret that holds the client's private key.
                        type: string
                        minLength: 1
                        maxLength: 253
                        default: tls.key
              sink:
                description: The ClickHouse database that changes are written to.
                type: object
                required: [host, database, username, passwordSecretRef]
                x-kubernetes-validations:
                - rule: self.port != 8123
                  message: must not be 8123, ClickHouse's HTTP port; Siphon speaks the native protocol, usually on 9000
                  fieldPath: .port
                properties:
                  host:
                    description: Host name of the ClickHouse server.
                    type: string
                    minLength: 1
                    maxLength: 253
                    pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
                    example: clickhouse.databases.svc.cluster.local
                  port:
                    description: Port of ClickHouse's native protocol. The HTTP port, 8123, does not work.
                    type: integer
                    format: int32
                    minimum: 1
                    maximum: 65535
                    default: 9000
                  database:
                    description: Database to write to.
                    type: string
                    minLength: 1
                    maxLength: 63
                    example: gitlab_clickhouse_main_production
                  username:
                    description: User to sign in as.
                    type: string
                    minLength: 1
                    maxLength: 63
                    example: siphon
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
                        example: siphon-clickhouse
                      key:
                        description: Key of the Secret that holds the value.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: password
                  ssl:
                    description: Encrypt the connection with TLS.
                    type: boolean
                    default: false
              tables:
                description: Where the definitions of the copied tables come from.
                type: object
                default: {}
                properties:
                  source:
                    description: >-
                      Mount them from an image (ImageVolume), copy them into a ConfigMap (ConfigMap), or let the
                      Operator choose (Auto).
                    type: string
                    enum: [Auto, ImageVolume, ConfigMap]
                    default: Auto
                  image:
                    description: Image that holds the table definitions, in place of the one that the Operator picks.
                    type: string
                    maxLength: 512
                    example: registry.example.com/gitlab/siphon-tables:v19.4.0
                  pullSecretRef:
                    description: Credentials for pulling the image.
                    type: object
                    required: [name]
                    properties:
                      name:
                        description: Name of an image pull Secret in the same namespace.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: registry-credentials
              version:
                description: Which version of the Siphon chart runs.
                type: object
                x-kubernetes-validations:
                - rule: has(self.version) != has(self.versionRef)
                  message: set exactly one of version and versionRef
                properties:
                  type:
                    description: How the version is chosen. Static stays on the version you name.
                    type: string
                    enum: [Static]
                    default: Static
                  version:
                    description: Exact version of the Siphon chart, such as 1.4.0.
                    type: string
                    pattern: '^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-((?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*)(?:\.(?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*))*))?(?:\+([0-9a-zA-Z-]+(?:\.[0-9a-zA-Z-]+)*))?$'
                    example: '1.4.0'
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
                        example: siphon
              chart:
                description: Settings passed straight to the Siphon Helm chart, for whatever has no field of its own.
                type: object
                properties:
                  values:
                    description: >-
                      Helm values for the Siphon chart, in any shape. They win over the typed fields. Refer to Secrets
                      by name here; do not write a password or token into them.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
          status:
            description: What the Operator last reported.
            type: object
            properties:
              conditions:
                description: The state in detail, one entry for each thing that the Operator watches.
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
                description: The state in one word, such as Preparing, Running or Failed.
                type: string
              version:
                description: Version of the Siphon chart that is deployed.
                type: string
              gitlabVersion:
                description: GitLab version that the table definitions match.
                type: string
              publication:
                description: Name of the PostgreSQL publication. It stays after the Siphon is deleted.
                type: string
              replicationSlot:
                description: >-
                  Name of the PostgreSQL replication slot. Drop it after deleting the Siphon, or PostgreSQL keeps its
                  write-ahead log until the disk is full.
                type: string
              streamName:
                description: Name of the NATS stream. It stays after the Siphon is deleted.
                type: string
              tablesSource:
                description: Where the table definitions were taken from.
                type: string
              tablesImage:
                description: Image that the table definitions were taken from.
                type: string
              tableCount:
                description: Number of tables that are copied.
                type: integer
                format: int32
