"""Any mode as a Gymnasium or a PettingZoo environment. It needs the `rl` extra.

gymnasium.make("ecs_pong.rl:EcsPong-v0", mode="ai", seat="bottom", opponent="normal")
gymnasium.make_vec("ecs_pong.rl:EcsPong-v0", 16, obs_type="grayscale")
ecs_pong.rl.parallel_env(mode="versus")
"""

from typing import TYPE_CHECKING, Any

import gymnasium

from ecs_pong.rl.base import ModeSource
from ecs_pong.rl.env import EcsPongEnv
from ecs_pong.rl.observations import observe
from ecs_pong.rl.seat import command_for

if TYPE_CHECKING:
    from ecs_pong.rl.parallel import EcsPongParallelEnv

__all__ = ["EcsPongEnv", "command_for", "observe", "parallel_env"]

# Raise the version whenever a shipped mode's rules, the observation or the reward change.
gymnasium.register(
    "EcsPong-v0",
    entry_point="ecs_pong.rl:EcsPongEnv",
    vector_entry_point="ecs_pong.rl.vector:EcsPongVectorEnv",
)


def parallel_env(mode: ModeSource = None, **options: Any) -> "EcsPongParallelEnv":
    """A PettingZoo environment whose agents are the seats. Only this imports PettingZoo."""
    from ecs_pong.rl.parallel import EcsPongParallelEnv

    return EcsPongParallelEnv(mode, **options)
