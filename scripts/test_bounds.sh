#!/usr/bin/env bash
# Run the tests on the lowest or the newest versions that pyproject.toml allows.
# Further arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

case "${1-}" in
  lowest) resolution=lowest-direct ;;
  newest) resolution=highest ;;
  *) echo "usage: $0 lowest|newest [PYTEST ARGUMENTS]" >&2 && exit 2 ;;
esac
environment=".cache/$1"
shift

uv venv --quiet --clear "$environment"
uv pip install --quiet --python "$environment" --resolution "$resolution" \
  --requirements pyproject.toml --group dev --group browser --editable .
uv pip freeze --quiet --python "$environment" --exclude-editable | xargs
"$environment/bin/python" -m pytest "$@"
