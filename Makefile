# Everything needs Go, make and git. The targets that touch web/ also need Node.

# krew needs a semantic version, also where there is no tag yet.
VERSION ?= $(shell git describe --tags --dirty 2>/dev/null || git describe --always --dirty 2>/dev/null | sed 's/^/v0.0.0-g/')
BINDIR ?= $(or $(shell go env GOBIN),$(shell go env GOPATH)/bin)
FUZZTIME ?= 30s

BINARY := bin/kubectl-bridge
NODE_MODULES := web/node_modules/.package-lock.json
NPM := npm --prefix web
export BRIDGE_BINARY := $(CURDIR)/$(BINARY)

.DEFAULT_GOAL := help
# hack/suites.sh already uses every core, and the generators feed one another.
.NOTPARALLEL:
.PHONY: help demo build install dist generate schema web screenshots lint lint-go lint-web verify \
	test unit conformance stress agreement fuzz bench

help: ## List the targets
	@awk -F ':.*## ' '/^##@/ { print "\n" substr($$0, 5) } /^[a-z-]+:.*## / { printf "  %-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

##@ Run

demo: build ## Run Bridge on a throwaway cluster with samples; ARGS are flags for serve
	go build -o bin/demo ./hack/demo
	@bin/demo $(BINARY) $(ARGS)

build: ## Build bin/kubectl-bridge
	go build -ldflags "$(if $(VERSION),-X kubectl-bridge/pkg/cli.releaseVersion=$(VERSION))" -o $(BINARY) ./cmd/kubectl-bridge

install: build ## Install the plugin and its shell completion into BINDIR (where go install puts programs)
	mkdir -p "$(BINDIR)"
	install -m 755 $(BINARY) "$(BINDIR)/kubectl-bridge"
	ln -sf kubectl-bridge "$(BINDIR)/kubectl_complete-bridge"
	@case ":$$PATH:" in *":$(BINDIR):"*) ;; *) echo "Add $(BINDIR) to your PATH, so that kubectl finds the plugin." ;; esac

dist: ## Build archives, checksums and a krew manifest in dist/; DOWNLOAD_BASE is where they will be served
	hack/dist.sh $(VERSION)

##@ Generate

generate: schema web ## Regenerate everything that is committed but not written by hand

schema: ## Convert crds/ into schema/
	go run ./hack/schemagen crds/earlier crds/latest

web: $(NODE_MODULES) ## Regenerate the front end's API types, and build it into web/dist
	$(NPM) run generate
	$(NPM) run build

screenshots: build $(NODE_MODULES) ## Retake the README's screenshots
	$(NPM) run screenshots

##@ Check

lint: lint-go lint-web ## Run every linter

lint-go:
	"$$(hack/tool.sh golangci-lint)" run

lint-web: $(NODE_MODULES)
	$(NPM) run lint

verify: $(NODE_MODULES) ## Fail if a generated file or go.mod is stale
	hack/verify.sh

test: build $(NODE_MODULES) ## Run every test
	hack/suites.sh unit

unit: $(NODE_MODULES) ## Run the Go and front-end unit tests
	go test $$(go list ./... | grep -v /e2e/)
	$(NPM) test

conformance: build $(NODE_MODULES) ## Run the API and browser suites, and report on each rule
	hack/suites.sh

stress: ## Mix 32 clients for two minutes, under the race detector
	hack/prerequisites.sh
	BRIDGE_STRESS_DURATION=2m go test -count 1 -timeout 30m -v ./e2e/stress

agreement: build ## Compare Bridge's validation with the API server's on 10,000 generated bodies
	BRIDGE_AGREEMENT_CASES=10000 go test -count 1 -timeout 60m -v ./e2e/agreement

fuzz: ## Run each fuzz test for FUZZTIME (30s)
	hack/fuzz.sh $(FUZZTIME)

bench: build $(NODE_MODULES) ## Time Bridge beside kubectl and other tools; ARGS=-h lists the options
	go build -o bin/bench ./hack/bench
	@BRIDGE_CONTROL_PLANE=source bin/bench -binary $(BINARY) $(ARGS)
	$(if $(ARGS),,@BRIDGE_CONTROL_PLANE=source $(NPM) run --silent jobs)

$(NODE_MODULES): web/package-lock.json
	$(NPM) ci
	@touch $@
