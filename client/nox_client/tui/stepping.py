"""An option that is changed by stepping through its values."""

from collections.abc import Sequence
from typing import Any

TARGETS = (50, 100, 150, 200, 300)


def next_of(values: Sequence[Any], current: Any, step: int | None) -> Any:
    """A value that plain mode set may lie between two of `values`."""
    if step is None or len(values) == 2:
        return values[(values.index(current) + 1) % len(values)] if current in values else values[0]
    if current in values:
        return values[min(max(values.index(current) + step, 0), len(values) - 1)]
    return next((each for each in values[::step] if (each - current) * step > 0), current)
