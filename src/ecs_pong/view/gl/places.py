"""Packs the places of a crowd for NumPy. This is compiled, so it imports no library."""

from struct import pack

from ecs_pong.sim.components import Position


def packed(positions: list[Position], interpolation: float) -> bytes:
    """The x and y of each as 32-bit floats, interpolated between the last two ticks."""
    numbers, start = [], 1.0 - interpolation
    for each in positions:
        numbers.append(each.x * interpolation + each.from_x * start)
        numbers.append(each.y * interpolation + each.from_y * start)
    return pack(f"{len(numbers)}f", *numbers)  # Three times as fast as np.array.
