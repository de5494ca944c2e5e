# This is not the GitLab Operator's own definition: it is partly inferred, and serves the demo, the tests and
# the built-in OpenAPI document. Never install it beside a real Operator's. After an edit, run `make schema`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: orbits.apps.gitlab.com
spec:
  group: apps.gitlab.com
  scope: Namespaced
  names:
    kind: Orbit
    listKind: OrbitList
    plural: orbits
    singular: orbit
    shortNames: [orb]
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
        description: >-
          GitLab's knowledge graph, built from the data that a Siphon copies. It needs a Premium or Ultimate license and
          GitLab 19.4 or later.
        type: object
        x-kubernetes-validations:
        - rule: size(self.metadata.name) <= 44
          message: the name must be at most 44 characters long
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
            description: How the knowledge graph should be configured.
            type: object
            example:
              gitlabRef:
                name: gitlab
              siphonRef:
                name: gitlab-siphon
              datalake:
                username: gkg_siphon_reader
                passwordSecretRef:
                  name: orbit-datalake
                  key: password
              graph:
                host: clickhouse.databases.svc.cluster.local
                database: orbit
                username: gkg_writer
                passwordSecretRef:
                  name: orbit-graph
                  key: password
              jwtSecretRef:
                name: orbit-jwt
                key: key
              version:
                type: Static
                version: '1.2.0'
            required: [gitlabRef, siphonRef, datalake, graph, jwtSecretRef]
            properties:
              gitlabRef:
                description: The GitLab instance that this Orbit belongs to.
                type: object
                required: [name]
                properties:
                  name:
                    description: Name of a GitLabCore in the same namespace.
                    type: string
                    minLength: 1
                    maxLength: 253
                    example: gitlab
              siphonRef:
                description: >-
                  The Siphon that feeds the graph. It supplies the NATS server, the stream, and the datalake's host and
                  database.
                type: object
                required: [name]
                properties:
                  name:
                    description: Name of a Siphon in the same namespace.
                    type: string
                    minLength: 1
                    maxLength: 253
                    example: gitlab-siphon
              datalake:
                description: >-
                  How Orbit reads the ClickHouse database that the Siphon fills. The host and database are the Siphon's.
                type: object
                required: [username, passwordSecretRef]
                x-kubernetes-validations:
                - rule: self.port != 9000
                  message: must not be 9000, ClickHouse's native port; Orbit speaks HTTP, usually on 8123
                  fieldPath: .port
                properties:
                  username:
                    description: User that reads the datalake.
                    type: string
                    minLength: 1
                    maxLength: 63
                    example: gkg_siphon_reader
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
                        example: orbit-datalake
                      key:
                        description: Key of the Secret that holds the value.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: password
                  port:
                    description: Port of ClickHouse's HTTP interface. The native port, 9000, does not work.
                    type: integer
                    format: int32
                    minimum: 1
                    maximum: 65535
                    default: 8123
                  ssl:
                    description: Encrypt the connection with TLS.
                    type: boolean
                    default: false
              graph:
                description: The ClickHouse database that Orbit keeps the graph in.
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
                    description: Host name of the ClickHouse server.
                    type: string
                    minLength: 1
                    maxLength: 253
                    pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
                    example: clickhouse.databases.svc.cluster.local
                  database:
                    description: Database that holds the graph.
                    type: string
                    minLength: 1
                    maxLength: 63
                    example: orbit
                  username:
                    description: User that writes the graph.
                    type: string
                    minLength: 1
                    maxLength: 63
                    example: gkg_writer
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
                        example: orbit-graph
                      key:
                        description: Key of the Secret that holds the value.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: password
                  port:
                    description: Port of ClickHouse's HTTP interface. The native port, 9000, does not work.
                    type: integer
                    format: int32
                    minimum: 1
                    maximum: 65535
                    default: 8123
                  ssl:
                    description: Encrypt the connection with TLS.
                    type: boolean
                    default: false
                  readUsername:
                    description: A separate user for queries, with the right to read only. It needs its own password.
                    type: string
                    minLength: 1
                    maxLength: 63
                    example: gkg_reader
                  readPasswordSecretRef:
                    description: The Secret that holds the password of the user for queries.
                    type: object
                    required: [name, key]
                    properties:
                      name:
                        description: Name of a Secret in the same namespace.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: orbit-graph
                      key:
                        description: Key of the Secret that holds the value.
                        type: string
                        minLength: 1
                        maxLength: 253
                        example: read-password
              jwtSecretRef:
                description: The Secret that holds the signing key that Orbit shares with GitLab.
                type: object
                required: [name, key]
                properties:
                  name:
                    description: Name of a Secret in the same namespace.
                    type: string
                    minLength: 1
                    maxLength: 253
                    example: orbit-jwt
                  key:
                    description: Key of the Secret that holds the value.
                    type: string
                    minLength: 1
                    maxLength: 253
                    example: key
              tls:
                description: Serve the connection from GitLab to Orbit over TLS.
                type: object
                required: [secretName]
                properties:
                  secretName:
                    description: Name of the Secret that holds Orbit's certificate and private key.
                    type: string
                    minLength: 1
                    maxLength: 253
                    example: orbit-tls
              version:
                description: Which version of the Orbit chart runs.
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
                    description: Exact version of the Orbit chart, such as 1.2.0.
                    type: string
                    pattern: '^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-((?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*)(?:\.(?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*))*))?(?:\+([0-9a-zA-Z-]+(?:\.[0-9a-zA-Z-]+)*))?$'
                    example: '1.2.0'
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
                        example: orbit
              chart:
                description: Settings passed straight to the Orbit Helm chart, for whatever has no field of its own.
                type: object
                properties:
                  values:
                    description: >-
                      Helm values for the Orbit chart, in any shape. They win over the typed fields. Refer to Secrets by
                      name here; do not write a password or token into them.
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
                description: Version of the Orbit chart that is deployed.
                type: string
              grpcEndpoint:
                description: Address at which GitLab reaches Orbit.
                type: string
              caSecretRef:
                description: The Secret with the CA certificate that verifies Orbit's endpoint.
                type: object
                properties:
                  name:
                    description: Name of the Secret.
                    type: string
                  key:
                    description: Key of the Secret that holds the certificate.
                    type: string
