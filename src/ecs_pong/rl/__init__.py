"""Any mode as a Gymnasium environment. It needs the `rl` extra.

gymnasium.make("ecs_pong.rl:EcsPong-v0", mode="ai", seat="bottom", opponent="normal")
"""

import gymnasium

from ecs_pong.rl.env import EcsPongEnv
from ecs_pong.rl.seat import command_for, observe

__all__ = ["EcsPongEnv", "command_for", "observe"]

# Raise the version whenever a shipped mode's rules, the observation or the reward change.
gymnasium.register("EcsPong-v0", entry_point="ecs_pong.rl:EcsPongEnv")
