#!/bin/sh
# Ensures that Chromium is installed for the browser tests: the one in BRIDGE_BROWSER or on the PATH,
# else Debian's package, else Playwright's own. e2e/support/browser.ts searches in the same order.
set -eu

[ -n "${BRIDGE_BROWSER:-}" ] && exit 0
for name in chromium-headless-shell chromium chromium-browser google-chrome; do
  command -v "$name" >/dev/null && exit 0
done

if grep -qsx 'ID=debian' /etc/os-release; then
  echo "Installing the package chromium-headless-shell for the browser tests." >&2
  sudo_command=
  [ "$(id -u)" = 0 ] || sudo_command=sudo
  $sudo_command apt-get update -qq
  $sudo_command env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    chromium-headless-shell fonts-inter fonts-liberation
else
  npx playwright install chromium
fi
