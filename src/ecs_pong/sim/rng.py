"""Seeded random numbers. A generator's whole state is one integer, kept in a component."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Final, Protocol, TypeVar

T = TypeVar("T")

# Knuth's 64-bit linear congruential generator. Only its high bits are used.
_MULTIPLIER: Final = 6364136223846793005
_INCREMENT: Final = 1442695040888963407
_MASK: Final = (1 << 64) - 1


class HasRandomState(Protocol):
    rng_state: int


def seeded(seed: int, purpose: str) -> int:
    """A first state. Each purpose gets its own stream, so none disturbs another."""
    return int.from_bytes(blake2b(f"{seed} {purpose}".encode(), digest_size=8).digest())


def fraction(holder: HasRandomState) -> float:
    """From 0 up to, but not including, 1."""
    holder.rng_state = (holder.rng_state * _MULTIPLIER + _INCREMENT) & _MASK
    return (holder.rng_state >> 11) / (1 << 53)


def between(holder: HasRandomState, low: float, high: float) -> float:
    return low + (high - low) * fraction(holder)


def sign(holder: HasRandomState) -> float:
    return 1.0 if fraction(holder) < 0.5 else -1.0


def choice(holder: HasRandomState, choices: Sequence[T]) -> T:
    return choices[int(fraction(holder) * len(choices))]


def normal(holder: HasRandomState) -> float:
    """Close to normally distributed, with mean 0 and deviation 1, and never beyond 3."""
    return (fraction(holder) + fraction(holder) + fraction(holder) - 1.5) * 2
