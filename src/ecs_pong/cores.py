"""How many processes are worth running at once."""

import os


def usable_cores() -> int:
    """A cluster or a container may give a program only some of a machine's."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores or 1
