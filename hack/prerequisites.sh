#!/usr/bin/env bash
# Checks for the system programs that the suites require: a C compiler for the race detector, and curl for the commands
# in the manual. Installs missing ones if apt-get is available.
set -euo pipefail

packages=()
command -v "$(go env CC)" >/dev/null || packages+=(gcc libc6-dev)
command -v curl >/dev/null || packages+=(curl)
[ "${#packages[@]}" != 0 ] || exit 0

if ! command -v apt-get >/dev/null; then
  echo "The suites need a C compiler and curl. Install your system's equivalent of: ${packages[*]}" >&2
  exit 1
fi
echo "Installing ${packages[*]} for the suites." >&2
as_root=
[ "$EUID" = 0 ] || as_root=sudo
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
