import json
import shutil
import signal
import sys
from random import Random

import pytest

from tests.support import probe
from tests.support.fuzz import FIXTURES, TARGETS, damaged, damaged_tour, works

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


@pytest.mark.parametrize("count", [15, pytest.param(1000, marks=pytest.mark.soak)])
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


CHOICES = {
    "version": 1,
    "mode": "duel",
    "setups": {"duel": {"players": {"left": "mouse", "right": "hard"}, "length": 7}},
    "second_name": "Bo",
    "sofa_mode": "hockey",
    "handicap": 2,
    "tally": [3, 1],
    "cup_modes": ["versus", "duel", "hockey", "chaos", "orbit"],
    "cup_winners": [0, 1, 1],
}


@probe.action
def show_all_that_is_remembered(window) -> list[str]:
    """Reads the files afresh, draws each screen that uses them, and saves. Gives the notices."""
    from ecs_pong.app.profile import Profile

    def show():
        screen = window.current_view
        screen.menu.focus(0)
        for _ in screen.rows():
            screen.on_draw()
            screen.on_intent("down")

    window.profile, navigator = Profile(), window.current_view.navigator
    navigator.title()
    backdrop = window.current_view.backdrop
    for menu in ("setup", "two_players", "cup"):
        navigator.open(menu, backdrop)
        show()
    navigator.tour()
    show()
    next(row for row in window.current_view.rows() if row.label == "Tour").change(1)
    show()
    window.profile.progress.add("mine", "last", {2})
    window.profile.choices.change(second_name="Cy")
    return list(window.profile.notices)


@pytest.mark.parametrize("count", [5, pytest.param(100, marks=pytest.mark.soak)])
def test_damaged_stars_choices_and_tours_break_no_screen_and_are_kept(start, home, write, count):
    game = start("--size", "64x48", left_alone=True)
    game.until(lambda state: state.window.drawn)
    trees = {
        "choices": CHOICES,
        "progress": json.loads((FIXTURES / "progress-1.json").read_bytes()),
    }
    for seed in range(count):
        random = Random(seed)
        shutil.rmtree(home, ignore_errors=True)
        write(home / "tours/mine.toml", damaged_tour(random))
        files = {name: damaged(tree, json.dumps, random) for name, tree in trees.items()}
        for name, content in files.items():
            write(home / f"{name}.json", content)
        notices = " ".join(game.do(show_all_that_is_remembered))
        for name, word in (("choices", b'"Cy"'), ("progress", b'"last": [2]')):
            now, aside = (home / f"{name}.json").read_bytes(), home / f"{name}.json.damaged"
            assert word in now or (now == files[name] and "newer version" in notices)
            assert not aside.exists() or (
                aside.read_bytes() == files[name] and aside.name in notices
            )
