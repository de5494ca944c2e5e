#!/usr/bin/env bash
# Prints the licenses and notices of everything that is compiled or bundled into the binary.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export LC_ALL=C

# list_license_files DIRECTORY prints the license and notice files in DIRECTORY, without recursion.
list_license_files() {
  find "$1" -maxdepth 1 -type f ! -name '*.go' \
    \( -iname 'licen[sc]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'patents*' \) | sort
}

print_heading() { printf '\n==== %s ====\n\n' "$1"; }

# list_package_directories prints "module@version|root|directory" for each linked package and each parent directory in
# its module, because vendored code has its license in its own directory.
list_package_directories() {
  local os module root directory
  for os in linux darwin windows; do
    CGO_ENABLED=0 GOOS="$os" go list -deps \
      -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}}|{{.Dir}}|{{$.Dir}}{{end}}{{end}}' \
      ./cmd/kubectl-bridge || return 1
  done | while IFS='|' read -r module root directory; do
    while [ "${#directory}" -ge "${#root}" ]; do
      echo "$module|$root|$directory"
      directory="${directory%/*}"
    done
  done | sort -u
}

echo "kubectl-bridge contains the following software, under these terms."

print_heading "The Go standard library"
# Homebrew installs the license in the parent directory of GOROOT.
cat "$(go env GOROOT)/LICENSE" 2>/dev/null || cat "$(go env GOROOT)/../LICENSE"

linked="$(list_package_directories)"
while IFS='|' read -r module root directory; do
  files="$(list_license_files "$directory")"
  if [ -n "$files" ]; then
    while read -r file; do
      print_heading "$module: ${file#"$root"/}"
      cat "$file"
    done <<<"$files"
  elif [ "$directory" = "$root" ]; then
    echo "$module has no license file." >&2
    exit 1
  fi
done <<<"$linked"

print_heading "The npm packages in the web page"
gzip -dc web/dist/licenses.md.gz
