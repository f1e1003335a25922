"""Tools for maintainers. Run each from the checkout as `uv run -m scripts.NAME`."""
