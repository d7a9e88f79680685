"""Helping with a mistyped name."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice
from unicodedata import normalize

_MOST_LISTED = 12
_MOST_COMPARED = 500  # Keeps a file with thousands of mistakes quick to check.


def suggestion(wrong: str, valid: Iterable[str]) -> str:
    """The end of a message: the nearest valid name or, if none is near, some valid ones."""
    names = list(islice(valid, _MOST_COMPARED))
    folded = {name.lower(): name for name in names}
    if nearest := get_close_matches(
        normalize("NFKC", wrong[:100]).lower(), folded, n=1, cutoff=0.55
    ):
        return f"did you mean {folded[nearest[0]]!r}?"
    if not names:
        return "there are none"
    more = ", ..." if len(names) > _MOST_LISTED else ""
    return f"expected one of: {', '.join(names[:_MOST_LISTED])}{more}"


def no_such(kind: str, wrong: str, valid: Iterable[str]) -> str:
    """A whole message, such as "there is no seat 'tpo'; did you mean 'top'?"."""
    return f"there is no {kind} {wrong!r}; {suggestion(wrong, valid)}"
