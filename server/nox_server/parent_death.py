"""Helps a child process to end when its parent does."""

import signal
import sys

_PR_SET_PDEATHSIG = 1


def continue_on_parent_death() -> None:
    """Have Linux send SIGCONT when the parent dies.

    A suspended process cannot see its input end, and would keep its port or lock for ever.
    """
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGCONT))
