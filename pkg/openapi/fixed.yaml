openapi: 3.1.0
info:
  title: Bridge
  version: v1
  description: >-
    Create, configure, upgrade and remove GitLab instances and their add-ons. Every call to the cluster is made as the
    kubeconfig identity that Bridge was started with. Bodies are flat: the fields of a resource's spec are at the top
    level, next to a small envelope. Bridge is independent of GitLab Inc.
servers:
  - url: /
tags:
  - {name: Instances, description: GitLabCore resources.}
  - {name: Add-ons, description: The Siphon and the Orbit of an instance.}
  - {name: Rollouts, description: "Upgrades of many instances, in batches."}
  - {name: Namespaces, description: The namespaces of instances.}
  - {name: Inspection, description: "Diagnosis of an instance, and previews of changes."}
  - {name: Cluster, description: "The connection, the user's permissions, and live changes."}
  - {name: Secrets, description: Names only. Values are never served.}
  - {name: YAML, description: Conversions that match kubectl.}

# Copied into the body of each kind, and removed from the document.
x-envelope:
  name: {type: string, description: The name in the cluster. A create needs it; elsewhere it must match the path.}
  namespace: {type: string, description: "The namespace. If it is sent, it must match the path."}
  uid:
    type: string
    description: Distinguishes this object from an earlier one of the same name. Send it back with a replace.
  generation:
    type: [integer, "null"]
    format: int64
    minimum: 0
    description: Counts the changes to the spec. A replace needs the one that was read; 0 and null count as none.
  labels:
    type: object
    additionalProperties: {type: string}
    description: A replace that has labels replaces them all, and one that has none preserves them.
  labelsVersion:
    type: string
    description: "A digest of the labels as they were read. Send it back to detect a concurrent edit of the labels."
  info: {$ref: "#/components/schemas/Info", readOnly: true}

components:
  parameters:
    namespaceInPath: {name: namespace, in: path, required: true, schema: {type: string}, example: team-a}
    nameInPath: {name: name, in: path, required: true, schema: {type: string}, example: gitlab}
    namespaceInQuery:
      name: namespace
      in: query
      description: The namespaces to use. For a list, this is for a user who cannot discover them.
      schema: {type: array, items: {type: string}}
    labelSelectorInQuery:
      name: labelSelector
      in: query
      description: Only the instances whose labels match, as with kubectl's `-l`.
      schema: {type: string}
    dryRunInQuery:
      name: dryRun
      in: query
      description: "Respond as the write would, and change nothing."
      schema: {type: boolean}
    uidInQuery: {name: uid, in: query, description: Delete only the object that has this uid., schema: {type: string}}
    nameInQuery:
      name: name
      in: query
      description: The name of the instance that the request is about.
      schema: {type: string}
    withAddonsInQuery: {name: withAddons, in: query, description: Delete the add-ons first., schema: {type: boolean}}
    createNamespaceInQuery:
      name: createNamespace
      in: query
      description: Create the namespace if it is missing.
      schema: {type: boolean}
    omitHiddenInQuery:
      name: omitHidden
      in: query
      description: Omit masked values instead of rejecting the request.
      schema: {type: boolean}
    clusterInHeader:
      name: Bridge-Cluster
      in: header
      description: The header of an earlier response. The request is rejected if the port now serves another cluster.
      schema: {type: string}

  headers:
    Bridge-Cluster: {description: A digest of the server and context., schema: {type: string}}
    Location: {description: The path of the new instance., schema: {type: string}}
    Warning:
      description: "A warning of the API server, or about an ambiguous unquoted YAML scalar in the body."
      schema: {type: string}

  schemas:
    # addKind completes Kind, AnyBody, Permissions and Draft.
    Kind: {type: string}
    AnyBody: {description: An instance or an add-on.}
    Text: {type: string, description: YAML text.}
    Value: {description: Any JSON value.}

    Problem:
      type: object
      description: An RFC 9457 problem document.
      required: [type, title, status, detail]
      properties:
        type: {type: string, description: "Stable, one for each cause that a client would handle differently."}
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: The cause and the remediation.}
        errors: {type: array, items: {$ref: "#/components/schemas/FieldError"}}
        outage: {type: boolean, description: "The connection or the login failed, so any other request would fail too."}
        mayHaveWritten: {type: boolean, description: A write was sent and got no response.}
        parts: {type: array, items: {$ref: "#/components/schemas/ResultPart"}, description: The result for each object.}
      examples:
        - type: urn:bridge:invalid
          title: Unprocessable Entity
          status: 422
          detail: "source.host: is required"
          errors: [{location: body.source.host, pointer: /source/host, message: is required}]
    FieldError:
      type: object
      required: [location, message]
      properties:
        location: {type: string, description: "The field in readable form: `body.a[0].b`, `path.name`, `query.dryRun`."}
        pointer: {type: string, description: The field in the body as an RFC 6901 pointer.}
        message: {type: string}

    Info:
      type: object
      description: Information that Bridge derives from the object.
      required: [reconciled, health, notices]
      properties:
        createdAt: {type: string, format: date-time}
        deletingSince: {type: string, format: date-time, description: Set while a deletion waits on a finalizer.}
        reconciled:
          type: string
          enum: [never, stale, current]
          description: Whether any condition has observed this generation of the spec.
        health: {$ref: "#/components/schemas/Health"}
        version: {$ref: "#/components/schemas/Version"}
        url: {type: string, description: "An instance's URL, with the chart values applied."}
        edition: {type: string, description: "An instance's edition, with the chart values applied."}
        annotations:
          type: object
          additionalProperties: {type: string}
          description: An add-on's annotations, with credentials masked, and without a tool's copy of the object.
        managedBy:
          type: string
          enum: [Flux, Argo CD, Helm, kubectl apply]
          description: "A tool that wrote the object, and may revert an edit."
        managedAdvice: {type: string, description: How that tool treats an edit made through Bridge.}
        notices: {type: array, items: {$ref: "#/components/schemas/Notice"}}
    Health:
      type: object
      required: [state, summary]
      properties:
        state: {type: string, enum: [ready, progressing, waiting, unavailable, failed, deleting, unknown]}
        summary: {type: string, description: A human-readable line.}
        detail: {type: string, description: Usually the message of the condition that determined the state.}
        reason: {type: string, description: The reason of that condition.}
        since: {type: string, format: date-time}
        advice: {type: string, description: The remediation.}
        target: {type: string, description: "The version of an upgrade that is requested, in progress or has failed."}
        step: {type: string, description: "The step of that upgrade, as the Operator's reason."}
        steps:
          type: array
          description: "All steps in order, if `step` is one of them. In a failed upgrade, the current one has failed."
          items:
            type: object
            required: [title, state]
            properties:
              title: {type: string}
              state: {type: string, enum: [done, current, pending]}
    Version:
      type: object
      description: The version of an instance.
      required: [upgrades, digest]
      properties:
        running: {type: string, description: "In the numbering that the CRD uses, as `requested` and `upgrades` are."}
        requested: {type: string, description: The exact version that the spec names.}
        follows:
          type: string
          description: "The source of the version if `requested` is absent. An upgrade then needs `pin`."
        chart: {type: string, description: The running version of the chart.}
        gitlab: {type: string, description: The running version of GitLab.}
        upgrades: {type: array, items: {type: string}, description: "The available versions, in ascending order."}
        unlisted: {type: string, description: Why the Operator cannot list the versions.}
        digest: {type: string, description: Changes when the version fields of the spec do.}
    Upgrade:
      type: object
      required: [version]
      properties:
        version:
          type: string
          description: "One of `info.version.upgrades` or, if the Operator lists no versions, any higher version."
        pin:
          type: boolean
          description: >-
            Allows the upgrade to replace a channel, a ConfigMap, a chart version or the Operator's default.
        uid: {type: string, description: The instance's uid as it was read.}
        digest:
          type: string
          description: "`info.version.digest` as it was read. A change of version since then is a 409."
      examples: [{version: 10.3.0}]
    Notice:
      type: object
      required: [code, message]
      properties:
        code: {type: string, enum: [hidden-values, duplicate, disconnected, broken-link]}
        message: {type: string}

    GitLabList:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/GitLab"}}
    GitLabOverview:
      type: object
      required: [items, partial]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/GitLab"}}
        partial: {type: boolean, description: The list covers some namespaces and not the whole cluster.}

    PlanRequest:
      type: object
      required: [instances, to]
      properties:
        instances:
          type: array
          minItems: 1
          items:
            type: object
            required: [namespace, name]
            properties:
              namespace: {type: string}
              name: {type: string}
              to:
                type: string
                description: "A version for this instance alone. To resume a rollout, send the `to` of its first plan."
        to:
          type: string
          description: >-
            A version, `patch` for the highest available version of the same minor release, or `latest` for the highest.
        pin:
          type: boolean
          description: >-
            Allows the upgrade to replace a channel, a ConfigMap, a chart version or the Operator's default.
      examples: [{instances: [{namespace: team-a, name: gitlab}], to: patch}]
    Plan:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/PlanItem"}, description: By namespace and name.}
    PlanItem:
      type: object
      required: [namespace, name, uid, digest, from, action]
      properties:
        namespace: {type: string}
        name: {type: string}
        uid: {type: string, description: Empty if there is no such instance.}
        digest: {type: string, description: "`info.version.digest` at the time of the plan."}
        from: {type: string, description: The running version. Empty if there is none.}
        to: {type: string}
        action:
          type: string
          enum: [upgrade, follow, done, skip, blocked]
          description: >-
            `follow` is already upgrading, and `done` is already at the target. `blocked` is an instance whose upgrade
            has failed, or that is unhealthy after it: while the items have one, a rollout starts nothing.
        reason:
          type: string
          description: "The reason for the action or, for `upgrade`, a warning. It has no full stop."
        needsPin:
          type: boolean
          description: "It follows a channel or another version source, and is skipped without `pin`."
        fallsShort:
          type: boolean
          description: The upgrade in progress targets a lower version than the requested one.
        backup: {$ref: "#/components/schemas/Backup"}
    Backup:
      type: object
      description: The status of the instance's backup CronJob. Absent where it is known that there is none.
      required: [summary]
      properties:
        lastSuccess: {type: string, format: date-time}
        summary: {type: string, description: A human-readable line.}
        unknown: {type: boolean, description: The CronJobs could not be listed.}
        suspended: {type: boolean}
    Rollout:
      type: object
      required: [items]
      properties:
        items:
          type: array
          minItems: 1
          items: {$ref: "#/components/schemas/PlanItem"}
          description: >-
            As planned. Only an `upgrade` is ever written. Omit `backup` and `reason` to fit over 800 items into the
            limits of a body.
        batch:
          type: integer
          minimum: 1
          description: "The number of concurrent upgrades: 1 if absent. A batch starts when the previous one is done."
        pin: {type: boolean}
        allowSkipped:
          type: boolean
          description: "Lets the rollout end with `ok: true` although items have the action `skip`."
        timeoutSeconds:
          type: integer
          minimum: 1
          description: "The timeout for each instance: 7200 if absent. Exceeding it is a failure."
    RolloutEvent:
      description: The data of one event. Its schema depends on the event's name.
      anyOf:
        - {$ref: "#/components/schemas/RolloutProgress"}
        - {$ref: "#/components/schemas/RolloutProblem"}
        - {$ref: "#/components/schemas/RolloutEnd"}
    RolloutProgress:
      type: object
      required: [namespace, name, state, message]
      properties:
        namespace: {type: string}
        name: {type: string}
        state: {type: string, enum: [queued, upgrading, done, failed, skipped, untouched]}
        message: {type: string}
    RolloutProblem:
      type: object
      properties:
        problem: {$ref: "#/components/schemas/Problem"}
    RolloutEnd:
      type: object
      required: [ok, message]
      properties:
        ok: {type: boolean, description: "Every item is done or, with `allowSkipped`, was planned as a skip."}
        message: {type: string}

    Namespace:
      type: object
      required: [name]
      properties:
        name: {type: string}
      examples: [{name: team-a}]
    NamespaceList:
      type: object
      required: [items, canList, hidden]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Namespace"}}
        canList: {type: boolean}
        hidden:
          type: object
          description: "The reserved namespaces, which are omitted from `items` and cannot be created."
          required: [prefixes, names]
          properties:
            prefixes: {type: array, items: {type: string}}
            names: {type: array, items: {type: string}}

    Connection:
      type: object
      required: [context, server, namespace, version]
      properties: &connection
        context: {type: string}
        server: {type: string}
        namespace: {type: string, description: The default namespace.}
        version: {type: string, description: Bridge's version.}
    Cluster:
      type: object
      required: [context, server, namespace, version, kinds, versions]
      properties:
        <<: *connection
        user:
          type: object
          description: The user that the API server authenticated. Absent if the SelfSubjectReview fails.
          required: [name, groups]
          properties:
            name: {type: string}
            groups: {type: array, items: {type: string}}
        kinds: {type: array, items: {$ref: "#/components/schemas/KindReport"}}
        versions:
          type: object
          required: [numbers, offered]
          properties:
            numbers:
              type: string
              enum: [chart, gitlab]
              description: The numbering of the versions in an instance's spec and status.
            offered: {type: boolean, description: The Operator lists the versions that an instance can be upgraded to.}
    KindReport:
      type: object
      required: [kind, crd, served, definition, differences, shadowedFields, linkedFromInstance]
      properties:
        kind: {$ref: "#/components/schemas/Kind"}
        crd: {type: string}
        served: {type: boolean}
        linkedFromInstance: {type: boolean, description: Saving or deleting such an add-on also patches its instance.}
        definition:
          type: string
          enum: [built-in, cluster, unpublished]
          description: >-
            The source of the schema in use. While the cluster's is unpublished, only the API server validates.
        differences:
          type: array
          description: How the cluster's CRD differs from the built-in one.
          items:
            type: object
            required: [field, change]
            properties:
              field: {type: string, description: Empty for the rules of the whole spec.}
              change: {type: string, enum: [added, removed, changed]}
        shadowedFields:
          type: array
          items: {type: string}
          description: Spec fields that are named like envelope fields. Bridge preserves their stored values.

    StreamEvent:
      type: object
      description: The data of one event. Which properties it has depends on the event's name.
      properties:
        kind: {$ref: "#/components/schemas/Kind"}
        items: {type: array, items: {$ref: "#/components/schemas/AnyBody"}}
        partial: {type: boolean}
        item: {$ref: "#/components/schemas/AnyBody"}
        problem: {$ref: "#/components/schemas/Problem"}
        digest: {type: string}

    Permissions:
      type: object
      required: [secrets, events, namespaces]
      properties:
        secrets: {type: object, required: [get, list], properties: {get: {type: boolean}, list: {type: boolean}}}
        events: {type: object, required: [list], properties: {list: {type: boolean}}}
        namespaces:
          type: object
          required: [list, create]
          properties: {list: {type: boolean}, create: {type: boolean}}
    Verbs:
      type: object
      required: [get, list, watch, create, patch, delete]
      properties:
        get: {type: boolean}
        list: {type: boolean}
        watch: {type: boolean}
        create: {type: boolean}
        patch: {type: boolean}
        delete: {type: boolean}

    SecretList:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {type: object, required: [name], properties: {name: {type: string}}}}
    Secret:
      type: object
      required: [name, keys]
      properties:
        name: {type: string}
        keys: {type: array, items: {type: string}}

    EventList:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Event"}}
    Event:
      type: object
      required: [kind, name, type, reason, message, count, lastSeen]
      properties:
        kind: {type: string, description: The kind of the object that the event is about.}
        name: {type: string}
        type: {type: string, description: Normal or Warning.}
        reason: {type: string}
        message: {type: string}
        count: {type: integer}
        lastSeen: {type: string, format: date-time}

    ChangeList:
      type: object
      required: [items, note]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Change"}}
        note: {type: string, description: The limitations of the list.}
    Change:
      type: object
      required: [kind, name, manager, fields]
      properties:
        kind: {$ref: "#/components/schemas/Kind"}
        name: {type: string}
        manager: {type: string, description: "The name of the field manager."}
        time: {type: string, format: date-time, description: The tool's last change to any of its fields.}
        fields:
          type: array
          items: {type: string}
          description: "Paths in the resource, such as `spec.domain`. A list counts as one field."
        more: {type: integer, description: The number of omitted fields.}

    WorkloadList:
      type: object
      required: [items, unread]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Workload"}}
        unread:
          type: array
          items: {type: string}
          description: "The resources that the user may not list, which are therefore missing."
        rootPasswordCommand: {type: string, description: A command that prints the initial password of the user root.}
    Workload:
      type: object
      required: [kind, name, ownerKind, ownerName, state, ready, desired, troubles]
      properties:
        kind: {type: string, enum: [Deployment, StatefulSet, Job]}
        name: {type: string}
        ownerKind: {$ref: "#/components/schemas/Kind"}
        ownerName: {type: string}
        state:
          type: string
          enum: [failing, pending, ready, complete, superseded]
          description: >-
            `pending` is not ready, with no detected cause. `superseded` is a failed Job of an earlier attempt.
        ready: {type: integer, description: "The Pods that are ready or, for a Job, have succeeded."}
        desired: {type: integer}
        troubles: {type: array, items: {$ref: "#/components/schemas/Trouble"}}
    Trouble:
      type: object
      required: [reason, restarts, cause, command, events]
      properties:
        pod: {type: string, description: "Absent if the Pods are not being created, or were deleted."}
        container: {type: string}
        init: {type: boolean, description: It is an init container.}
        reason: {type: string, description: "The Kubernetes reason, such as OOMKilled."}
        exitCode: {type: integer, description: The exit code of the container's last run.}
        restarts: {type: integer}
        cause: {type: string, description: "A description of the likely cause."}
        command: {type: string, description: The kubectl command that shows the details.}
        events: {type: array, items: {$ref: "#/components/schemas/Event"}, description: "Warnings, newest first."}
    Retained:
      type: object
      required: [volumeClaims, secrets, unread]
      properties:
        volumeClaims: {type: array, items: {type: string}}
        secrets: {type: array, items: {type: string}}
        unread: {type: array, items: {type: string}, description: The resources that the user may not list.}

    CheckList:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Check"}}
    Check:
      type: object
      required: [code, state, kind, message]
      properties:
        code:
          type: string
          enum: [secret, config-map, link, duplicate, name-length, operator, gateway-api, gateway-class, gateway,
            issuer, service-account, no-postgresql, no-redis, downgrade, numbering, upgrading, overridden,
            forced-off, pinned-image, misspelled, extra-env, yaml, name, no-clickhouse, orbit-edition,
            orbit-version, shared-domain, shared-database, foreign-database]
        state:
          type: string
          enum: [ok, missing, empty, unknown, warning]
          description: "`unknown` means that the check could not run. The message has the cause."
        kind: {$ref: "#/components/schemas/Kind"}
        message: {type: string}
        pointer: {type: string, description: The field of that kind's body that the check is about.}
        name: {type: string, description: The name of the referenced object.}
        key: {type: string, description: The referenced key in that object.}
        command:
          type: string
          description: "A bash or zsh command that fixes the finding. It takes any value from a prompt or a file."
        link: {type: string, description: The URL of the relevant documentation.}
    YAMLAdvice:
      type: object
      description: An unquoted YAML scalar that kubectl parses as an unexpected type or value.
      required: [line, message]
      properties:
        line: {type: integer}
        message: {type: string}

    Draft:
      type: object
      description: >-
        An instance and its add-ons, each as the body of its save. One without a generation is new. An add-on that is
        omitted is not changed, and one that is null is to be deleted.
      required: [gitlab]
      properties:
        gitlab: {$ref: "#/components/schemas/GitLab"}
        uids:
          type: object
          additionalProperties: {type: string}
          description: The uid of each add-on to delete, under the same key, as a precondition of the deletion.
        preconditions:
          type: object
          description: The state in which each add-on to delete was read, under the same key. A later edit is a 409.
          additionalProperties:
            type: object
            properties:
              generation: {type: integer}
              labelsVersion: {type: string}
        restore:
          type: object
          description: The metadata of each deleted add-on that the draft creates again, under the same key.
          additionalProperties:
            type: object
            required: [name]
            properties:
              name: {type: string}
              annotations: {type: object, additionalProperties: {type: string}}
    DraftStart:
      type: object
      required: [parts, notes]
      properties:
        name: {type: string}
        namespace: {type: string}
        parts:
          type: object
          additionalProperties: {type: object, additionalProperties: true}
          description: Each part's fields and labels.
        values: {type: object, additionalProperties: true, description: Set for a Helm values file.}
        notes: {type: array, items: {type: string}, description: Notes on the omitted fields and documents.}
        advice: {type: array, items: {$ref: "#/components/schemas/YAMLAdvice"}}
        source: {type: string, description: "A digest of the settings that were copied."}
    Result:
      type: object
      required: [parts]
      properties:
        parts: {type: array, items: {$ref: "#/components/schemas/ResultPart"}, description: In the order of writing.}
    ResultPart:
      type: object
      required: [kind, name, action, state, warnings]
      properties:
        kind: {$ref: "#/components/schemas/Kind"}
        name: {type: string}
        action: {type: string, enum: [create, replace, delete]}
        state:
          type: string
          enum: [done, unchanged, deleting, failed, untouched]
          description: "`unchanged` already matched the draft. `deleting` is waiting for a finalizer."
        warnings: {type: array, items: {type: string}}
        item: {$ref: "#/components/schemas/AnyBody"}
    Preview:
      type: object
      required: [parts, checks, manifest, omitted]
      properties:
        parts: {type: array, items: {$ref: "#/components/schemas/PreviewPart"}}
        checks: {type: array, items: {$ref: "#/components/schemas/Check"}}
        manifest:
          type: string
          description: YAML for Git. Its first line is a kubectl apply command if that gives the draft's result.
        commands:
          type: string
          description: >-
            kubectl commands for a POSIX shell that make the draft's changes. Absent if the draft changes nothing, is
            invalid or outdated, or changes something under a masked key.
        omitted: {type: array, items: {type: string}, description: The paths of masked values that the manifest omits.}
    PreviewPart:
      type: object
      required: [kind, action, verified, warnings, removedHidden]
      properties:
        kind: {$ref: "#/components/schemas/Kind"}
        action: {type: string, enum: [create, replace, delete]}
        problem: {$ref: "#/components/schemas/Problem"}
        verified: {type: boolean, description: The API server validated the part in a dry run.}
        warnings: {type: array, items: {type: string}}
        removedHidden:
          type: array
          items: {type: string}
          description: A JSON pointer into the stored body for each masked value that saving would remove.

    Documents:
      type: object
      required: [documents, advice]
      properties:
        advice: {type: array, items: {$ref: "#/components/schemas/YAMLAdvice"}}
        documents: {type: array, items: {$ref: "#/components/schemas/Value"}}
