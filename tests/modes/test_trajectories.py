import json
from pathlib import Path

import pytest

from tests.support.trajectory import trajectory

PINNED = json.loads((Path(__file__).parents[1] / "fixtures" / "trajectories.json").read_text())


@pytest.mark.parametrize(
    ("name", "player"), [(name, each) for name in PINNED for each in PINNED[name]]
)
def test_a_mode_plays_as_it_did_when_it_was_pinned(name, player):
    assert trajectory(name, player) == PINNED[name][player]
