#!/usr/bin/env bash
# Rewrite constraints.txt, the versions that CI installs. Pass --upgrade to move them on.
set -euo pipefail
cd "$(dirname "$0")/.."
uv export --quiet --all-groups --no-hashes --no-emit-project --no-annotate --no-header "$@" \
  --output-file constraints.txt
