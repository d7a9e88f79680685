import signal
import sys
from random import Random

import pytest

from tests.support.fuzz import TARGETS, works

SECONDS_EACH = 20
MEMORY = 4 << 30


def too_slow(*_):
    raise TimeoutError


@pytest.fixture
def restart_timer():
    """Caps the memory, and the time for each file. Only Linux can do both."""
    if sys.platform != "linux":
        yield lambda: None
        return
    import resource

    before = resource.getrlimit(resource.RLIMIT_DATA), signal.signal(signal.SIGPROF, too_slow)
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, before[0][1]))
    yield lambda: signal.setitimer(signal.ITIMER_PROF, SECONDS_EACH)
    signal.setitimer(signal.ITIMER_PROF, 0)
    resource.setrlimit(resource.RLIMIT_DATA, before[0])
    signal.signal(signal.SIGPROF, before[1])


@pytest.mark.parametrize("count", [15, pytest.param(1500, marks=pytest.mark.soak)])
@pytest.mark.parametrize("target", TARGETS)
def test_a_damaged_file_either_works_or_gets_a_clear_message(
    restart_timer, viewer, tmp_path, target, count
):
    worked = 0
    for seed in range(count):
        restart_timer()
        try:
            worked += works(target, tmp_path, Random(seed), viewer)
        except Exception as error:
            error.add_note(f"with seed {seed}")
            raise
    print(f"{target.__name__}: {worked} of {count} worked, and the rest got a message")
    assert worked
