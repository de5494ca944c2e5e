#!/usr/bin/env bash
# Prints the directory that contains etcd, kube-apiserver and kubectl, and installs them first if necessary.
#
# The source is $KUBEBUILDER_ASSETS if set, else conda-forge if micromamba is installed, else a
# build of hack/kubernetes. BRIDGE_CONTROL_PLANE=conda or =source overrides that choice.
# Only the directory is written to standard output. Written for bash 3.2, which macOS ships.
set -euo pipefail

conda_version=1.34.3
programs="etcd kube-apiserver kubectl"
module="$(cd "$(dirname "${BASH_SOURCE[0]}")/kubernetes" && pwd)"
cache="${XDG_CACHE_HOME:-$HOME/.cache}/kubectl-bridge"
source_version="$(awk '$1 == "k8s.io/kubernetes" { print $2; exit }' "$module/go.mod")"

log_message() { echo "$*" >&2; }

exit_with_error() {
  log_message "$*"
  exit 1
}

has_programs() {
  local program
  for program in $programs; do
    [ -x "$1/$program" ] || return 1
  done
}

install_from_conda() {
  local program
  log_message "Installing Kubernetes $conda_version and etcd from conda-forge, once."
  micromamba create --yes --quiet --prefix "$1/env" --override-channels --channel conda-forge \
    "kubernetes-server=$conda_version" "kubernetes-client=$conda_version" etcd >&2 || return 1
  for program in $programs; do
    cp "$1/env/bin/$program" "$1/" || return 1
  done
}

build_from_source() {
  # Without these linker flags, the API server reports version v0.0.0.
  local package=k8s.io/component-base/version minor version_flags
  minor="$(echo "$source_version" | cut -d. -f2)"
  version_flags="-X $package.gitVersion=$source_version -X $package.gitMajor=1 -X $package.gitMinor=$minor"
  log_message "Building Kubernetes $source_version and etcd from source, once. This takes several minutes."
  log_message "  1/2 kube-apiserver and kubectl"
  CGO_ENABLED=0 go -C "$module" build -ldflags "-s -w $version_flags" -o "$1/" \
    k8s.io/kubernetes/cmd/kube-apiserver k8s.io/kubernetes/cmd/kubectl >&2 || return 1
  log_message "  2/2 etcd"
  CGO_ENABLED=0 go -C "$module" build -ldflags "-s -w" -o "$1/etcd" go.etcd.io/etcd/server/v3 >&2
}

# ensure_programs INSTALLER DIRECTORY runs INSTALLER unless DIRECTORY contains all programs, and prints DIRECTORY. Each
# program is moved by an atomic rename, so interrupted or concurrent runs leave no partial file.
ensure_programs() {
  local work_directory program
  if ! has_programs "$2"; then
    mkdir -p "$cache" || return 1
    work_directory="$(mktemp -d "$temporary_prefix.XXXXXX")" || return 1
    "$1" "$work_directory" || return 1
    mkdir -p "$2" || return 1
    for program in $programs; do
      mv -f "$work_directory/$program" "$2/" || return 1
    done
  fi
  echo "$2"
}

ensure_conda_programs() { ensure_programs install_from_conda "$cache/conda-v$conda_version"; }
ensure_source_programs() { ensure_programs build_from_source "$cache/source-$source_version"; }

temporary_prefix="$cache/partial-$$"
trap 'rm -rf "$temporary_prefix".*' EXIT
trap 'exit 130' INT TERM

case "${BRIDGE_CONTROL_PLANE:-}" in
conda)
  ensure_conda_programs ||
    exit_with_error "Could not install the control plane from conda-forge. Is micromamba installed?"
  ;;
source)
  ensure_source_programs || exit_with_error "Could not build the control plane."
  ;;
"")
  if [ -n "${KUBEBUILDER_ASSETS:-}" ]; then
    has_programs "$KUBEBUILDER_ASSETS" ||
      exit_with_error "KUBEBUILDER_ASSETS must be a directory that contains: $programs"
    (cd "$KUBEBUILDER_ASSETS" && pwd)
  elif ! { command -v micromamba >/dev/null && ensure_conda_programs; }; then
    ensure_source_programs || exit_with_error "Could not build the control plane."
  fi
  ;;
*)
  exit_with_error "BRIDGE_CONTROL_PLANE must be conda or source, not $BRIDGE_CONTROL_PLANE."
  ;;
esac
