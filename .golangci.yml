version: "2"

run:
  timeout: 15m
  allow-parallel-runners: true

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [kubectl-bridge]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - ginkgolinter
    - gocritic
    - lll
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  exclusions:
    presets: [std-error-handling]
    paths: [web/node_modules]
    rules:
      # Ginkgo and Gomega are made to be dot-imported.
      - {path: '^e2e/|_test\.go$', linters: [revive, staticcheck], text: dot.imports}
      - {path: '^pkg/(apply|model|validation)/', linters: [forbidigo], text: GetUnmasked}
      - {path: '^(e2e|hack)/|_test\.go$', linters: [forbidigo], text: WaitGroup}
  settings:
    forbidigo:
      forbid:
        - {pattern: '\.GetUnmasked', msg: only the packages that build or validate a write may see credentials}
        - {pattern: '^sync\.WaitGroup$', msg: 'use parallel.Group, in which a panic does not end the program'}
    lll:
      line-length: 120
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        product:
          files: ["$all", "!${base-path}/e2e/**", "!${base-path}/hack/**", "!${base-path}/web/e2e/**"]
          deny:
            - {pkg: sigs.k8s.io/controller-runtime, desc: envtest belongs in e2e and hack}
            - {pkg: kubectl-bridge/hack, desc: the product does not depend on its tools}
            - {pkg: kubectl-bridge/e2e, desc: the product does not depend on its tests}

        # Imports point only down the five layers of docs/architecture.md.
        # Each rule keeps the packages of one layer from being imported by those below it.
        interfaces:
          files:
            - "${base-path}/pkg/{backup,checks,diagnosis,export,lint,manifest,preflight,preview,readiness,rollout,status,upgrade}/**"
            - "${base-path}/pkg/{api,apply,model,sanitize,store,validation}/**"
            - "${base-path}/pkg/{advice,gitlab}/**"
            - "${base-path}/pkg/{catalog,crd,credential,decode,finding,jsonvalue,kind,kube,kubectl,openapi,parallel,problem}/**"
            - "!$test"
          deny:
            - {pkg: kubectl-bridge/pkg/cli, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/server, desc: imports point only down}
        use-cases:
          files:
            - "${base-path}/pkg/{api,apply,model,sanitize,store,validation}/**"
            - "${base-path}/pkg/{advice,gitlab}/**"
            - "${base-path}/pkg/{catalog,crd,credential,decode,finding,jsonvalue,kind,kube,kubectl,openapi,parallel,problem}/**"
            - "!$test"
          deny:
            - {pkg: kubectl-bridge/pkg/backup, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/checks, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/diagnosis, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/export, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/lint, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/manifest, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/preflight, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/preview, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/readiness, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/rollout, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/status, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/upgrade, desc: imports point only down}
        core:
          files:
            - "${base-path}/pkg/{advice,gitlab}/**"
            - "${base-path}/pkg/{catalog,crd,credential,decode,finding,jsonvalue,kind,kube,kubectl,openapi,parallel,problem}/**"
            - "!$test"
          deny:
            - {pkg: kubectl-bridge/pkg/api, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/apply, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/model, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/sanitize, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/sanitize, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/store, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/validation, desc: imports point only down}
        gitlab:
          files:
            - "${base-path}/pkg/{catalog,crd,credential,decode,finding,jsonvalue,kind,kube,kubectl,openapi,parallel,problem}/**"
            - "!$test"
          deny:
            - {pkg: kubectl-bridge/pkg/advice, desc: imports point only down}
            - {pkg: kubectl-bridge/pkg/gitlab, desc: imports point only down}

        parallel:
          files: ["${base-path}/pkg/**", "!${base-path}/pkg/parallel/**"]
          deny: [{pkg: golang.org/x/sync/errgroup, desc: "use pkg/parallel, where a panic does not end the program"}]
        schema:
          files: ["${base-path}/pkg/**", "!${base-path}/pkg/catalog/**", "!$test"]
          deny: [{pkg: kubectl-bridge/schema, desc: the schemas in use come from pkg/catalog}]
        web:
          files: ["${base-path}/pkg/**", "!${base-path}/pkg/server/**"]
          deny: [{pkg: kubectl-bridge/web, desc: only pkg/server serves the web UI}]
