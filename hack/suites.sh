#!/usr/bin/env bash
# Runs the API and browser suites against $BRIDGE_BINARY, then reports on each rule.
# With the argument "unit", the unit tests run as one more suite. A failing suite does not stop the others, so that
# the report is complete.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export reports="$PWD/reports"
rm -f "$reports"/*.json "$reports"/*.log "$reports"/*.failed
mkdir -p "$reports"

# A first download or build should not count against the timeout of a suite.
hack/prerequisites.sh
hack/binaries.sh >/dev/null
sh web/e2e/get-browser.sh
go build -o bin/ github.com/onsi/ginkgo/v2/ginkgo ./hack/webcluster
go build -race -o bin/kubectl-bridge-race ./cmd/kubectl-bridge
export BRIDGE_WEBCLUSTER="$PWD/bin/webcluster" BRIDGE_RACE_BINARY="$PWD/bin/kubectl-bridge-race"

# run_suite NAME[:PROCESS_COUNT] logs to a file, so that concurrent suites do not mix their output.
run_suite() {
  local name="${1%:*}" process_count=1 command
  [[ "$1" != *:* ]] || process_count="${1#*:}"
  if [ "$name" = browser ]; then
    command=(npm --prefix web run e2e -- --workers "$process_count")
  elif [ "$name" = unit ]; then
    command=(make unit)
  elif grep -qs 'RunSuite(' "e2e/$name"/*_test.go; then
    command=(bin/ginkgo --no-color --timeout 30m --procs "$process_count" --vet off
      --output-dir "$reports" --json-report "$name.json" "./e2e/$name")
  else
    command=(go test -count 1 -timeout 30m "./e2e/$name")
  fi
  SECONDS=0
  if "${command[@]}" </dev/null >"$reports/$name.log" 2>&1; then
    echo "ok    $name (${SECONDS}s)"
  else
    echo "FAIL  $name (${SECONDS}s)"
    touch "$reports/$name.failed"
  fi
}
export -f run_suite

# The longest suites start first. Each process has its own control plane, since the harness compares cluster-wide
# snapshots. The specs of "faults" mostly wait for real timeouts, so its processes cost little CPU time.
suites="browser:2 faults:3 api:2 fleet $*"
for directory in $(go list -f '{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}{{end}}' ./e2e/...); do
  [[ " $suites " == *" ${directory##*/}"[:\ ]* ]] || suites="$suites ${directory##*/}"
done
echo "Running the suites. Their logs are in $reports."
# shellcheck disable=SC2016 # The child shell expands its argument.
xargs -n 1 -P "${BRIDGE_SUITE_JOBS:-3}" bash -c 'run_suite "$0"' <<<"$suites"

failed=""
for marker in "$reports"/*.failed; do
  [ -e "$marker" ] || continue
  cat "${marker%.failed}.log"
  failed="$failed $(basename "$marker" .failed)"
done
go run ./hack/conformance docs/rules.md "$reports" || failed="$failed conformance"

if [ -n "$failed" ]; then
  echo "Failed:$failed" >&2
  exit 1
fi
