#!/usr/bin/env bash
# Runs each fuzz test under pkg/ for DURATION. go test accepts only one fuzz test per run.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

duration="${1:?usage: $0 DURATION}"
for package in $(go list ./pkg/...); do
  listing="$(go test -list '^Fuzz' "$package")"
  for name in $(awk '/^Fuzz/' <<<"$listing"); do
    echo "Fuzzing $name of $package for $duration"
    go test -run '^$' -fuzz "^$name\$" -fuzztime "$duration" "$package"
  done
done
