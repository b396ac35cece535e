"""Keeps the memory that threads have freed from adding up."""

import sys

_M_ARENA_MAX = -8


def share_between_threads() -> None:
    """Have all later threads allocate from one heap.

    glibc gives each thread a heap of its own, and keeps what is freed there for that thread. So
    every task thread that had read a screenshot would hold some 10 to 50 MB for good.
    """
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
