#!/usr/bin/env bash
# Prints the path of a pinned development tool, building it first if it is not cached.
# Tools are built separately so that their dependencies are not added to go.mod.
set -euo pipefail

case "${1:-}" in
golangci-lint) package=github.com/golangci/golangci-lint/v2/cmd/golangci-lint version=v2.16.0 ;;
goreleaser) package=github.com/goreleaser/goreleaser/v2 version=v2.17.0 ;;
gojq) package=github.com/itchyny/gojq/cmd/gojq version=v0.12.20 ;;
kubeconform) package=github.com/yannh/kubeconform/cmd/kubeconform version=v0.8.0 ;;
kubectl-validate) package=sigs.k8s.io/kubectl-validate version=v0.0.4 ;;
*)
  echo "usage: $0 golangci-lint|goreleaser|gojq|kubeconform|kubectl-validate" >&2
  exit 2
  ;;
esac

dir="${XDG_CACHE_HOME:-$HOME/.cache}/kubectl-bridge/tools/$1-$version"
if [[ ! -x "$dir/$1" ]]; then
  echo "Building $1 $version into $dir. This happens once, and can take a few minutes." >&2
  GOBIN="$dir" go install "$package@$version" >&2
fi
echo "$dir/$1"
