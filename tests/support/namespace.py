"""A network with nothing on it but loopback. Whatever opens a socket in a test runs inside one."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

_HOLDER = "ip link set lo up multicast on && echo up && exec cat"  # It lasts until its input ends.


@contextmanager
def private_network(within=()):
    """The words that go before a command to run it there, or None if no namespace can be made.

    One that is made `within` another has the same owner, so that the two can be linked.
    """
    if sys.platform != "linux" or not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        yield None
        return
    is_root = os.geteuid() == 0
    as_root = [] if is_root or within else ["--map-root-user"]
    make = [*within, "unshare", "--net", *as_root, "sh", "-c", _HOLDER]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(make, **pipes) as holder:
        as_user = [] if is_root else ["--user", "--preserve-credentials"]
        is_up = holder.stdout.readline() == b"up\n"
        yield ["nsenter", f"--target={holder.pid}", "--net", *as_user] if is_up else None
