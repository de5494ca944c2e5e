#!/usr/bin/env bash
# Builds the release in dist/. DOWNLOAD_BASE is the base URL of the archives. If it is unset, the krew manifest contains
# the placeholder $DOWNLOAD_BASE, to be substituted later.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export VERSION="${1:?usage: $0 VERSION}"
export DOWNLOAD_BASE="${DOWNLOAD_BASE:-\$DOWNLOAD_BASE}"
RELEASE_DATE="$(git log -1 --format=%cI)"
SOURCE_DATE_EPOCH="$(git log -1 --format=%ct)"
export RELEASE_DATE SOURCE_DATE_EPOCH

mkdir -p bin
hack/notices.sh >bin/THIRD-PARTY-NOTICES.txt
goreleaser="$(hack/tool.sh goreleaser)"
# A snapshot requires neither a tag nor a remote. Zip files store local time, so TZ is fixed.
TZ=UTC "$goreleaser" release --snapshot --clean
