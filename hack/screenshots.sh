#!/bin/sh
# Takes the pictures in docs/images, from the built binary on a real control plane.
# With a directory as its argument, it puts every screen there instead: light and dark, 390, 800 and 1440 px wide.
set -eu

if [ $# -gt 0 ]; then
  mkdir -p "$1"
  SCREENSHOTS_ALL=$(cd "$1" && pwd)
  export SCREENSHOTS_ALL
fi

cd "$(dirname "$0")/.."
make build
cd web
[ -d node_modules ] || npm ci
npm run screenshots
