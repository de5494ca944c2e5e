#!/usr/bin/env bash
# Fails if a generated file differs from the output of its generator, and prints the command that updates it. The
# working tree is restored on exit.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

generated="schema web/src/api/generated.d.ts web/dist"
backup_directory="$(mktemp -d)"
status=0

restore_generated_files() {
  local path
  for path in $generated; do
    if ! diff -r "$backup_directory/$path" "$path" >/dev/null 2>&1; then
      rm -rf "$path"
      cp -Rp "$backup_directory/$path" "$path"
    fi
  done
  rm -rf "$backup_directory"
}

report_stale() {
  echo "$1 is stale. Run \`$2\`, and commit the result." >&2
  status=1
}

# shellcheck disable=SC2086 # Word splitting is intended.
tar -cf - $generated | tar -xf - -C "$backup_directory"
trap restore_generated_files EXIT

"${MAKE:-make}" --no-print-directory generate
for path in $generated; do
  diff -rq "$backup_directory/$path" "$path" >&2 || report_stale "$path" "make generate"
done
go mod tidy -diff >/dev/null || report_stale go.mod "go mod tidy"

[ "$status" != 0 ] || echo "All generated files are up to date."
exit "$status"
