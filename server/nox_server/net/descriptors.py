"""How many connections the system lets this process hold."""

import sys
from contextlib import suppress

# For the database, the listeners, and connections that are being told that the server is full.
_SPARE = 96


def affordable_connections(wanted: int) -> int:
    """Raises the open-file limit as far as it is needed and allowed."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    needed = wanted + _SPARE if hard == resource.RLIM_INFINITY else min(wanted + _SPARE, hard)
    # macOS may refuse more than its OPEN_MAX, whatever the hard limit says.
    for attempt in (min(needed, 10240), needed):
        if attempt > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (attempt, hard))
                soft = attempt
    return max(min(wanted, soft - _SPARE), 1)
