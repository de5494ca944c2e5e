# The earlier release, which has chart.version. `validate` has it built in, and tests install it.
# This is not the Operator's own definition: never install it beside one. After an edit, run `make schema`.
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
        type: object
        x-kubernetes-validations:
        - rule: size(self.metadata.name) <= 44
          message: the name must be at most 44 characters long
        properties:
          apiVersion: {type: string}
          kind: {type: string}
          metadata: {type: object}
          spec:
            type: object
            required: [gitlabRef]
            properties:
              gitlabRef:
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
              grpcEndpoint: {type: string}
              caSecretRef:
                type: object
                properties:
                  name: {type: string}
                  key: {type: string}
