"""Runs the real command line in a process of its own."""

import subprocess
import sys

import pytest

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals or files")


def command(*arguments):
    return [sys.executable, "-m", "ecs_pong", *map(str, arguments)]


def program(*arguments, **options):
    return subprocess.run(
        command(*arguments), capture_output=True, text=True, timeout=120, **options
    )
