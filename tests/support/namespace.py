"""A network with nothing on it but loopback. Whatever opens a socket in a test runs inside one."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

_HOLDER = "ip link set lo up multicast on && echo up && exec cat"  # It lasts until its input ends.


@contextmanager
def private_network():
    """The words that go before a command to run it there, or None if no namespace can be made."""
    if sys.platform != "linux" or not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        yield None
        return
    is_root = os.geteuid() == 0
    make = ["unshare", "--net", *([] if is_root else ["--map-root-user"]), "sh", "-c", _HOLDER]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(make, **pipes) as holder:
        as_user = [] if is_root else ["--user", "--preserve-credentials"]
        is_up = holder.stdout.readline() == b"up\n"
        yield ["nsenter", f"--target={holder.pid}", "--net", *as_user] if is_up else None
