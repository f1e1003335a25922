#!/usr/bin/env bash
# Check that Nox installs with no compiler on other platforms: every pin must have a wheel there,
# but for zeroconf on an Intel Mac, which must build as plain Python.
set -euo pipefail
cd "$(dirname "$0")/.."

for platform in x86_64-pc-windows-msvc x86_64-apple-darwin aarch64-apple-darwin \
  aarch64-unknown-linux-gnu; do
  source=()
  [ "$platform" = x86_64-apple-darwin ] && source=(--no-binary zeroconf)
  for python in 3.11 3.12 3.13; do
    echo "Wheels for Python $python on $platform"
    uv pip compile --quiet pyproject.toml --constraint constraints.txt --only-binary :all: \
      "${source[@]}" --python-platform "$platform" --python-version "$python" >/dev/null
  done
done

echo "zeroconf from source, with no compiler"
CC=false uv pip install --quiet --no-cache --reinstall --target .cache/zeroconf \
  --constraint constraints.txt --no-binary zeroconf zeroconf
