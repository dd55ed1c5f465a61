"""How far a share of the runs may be from the true chance, 19 times in 20."""

from collections import Counter
from math import sqrt

_Z = 1.96


def sides(share: float, runs: int, z: float) -> tuple[float, float]:
    """How far Wilson's interval reaches below the share, and above it."""
    spread = z * z / runs
    shift = (share + spread / 2) / (1 + spread) - share
    half = sqrt(spread * share * (1 - share) + spread * spread / 4) / (1 + spread)
    return half - shift, half + shift


def margin(share: float, runs: int) -> float:
    """The wider side of Wilson's interval. Unlike the textbook margin, it is not 0 when every run agrees."""
    return max(sides(share, runs, _Z))


def paired_margin(changes: Counter[int]) -> float:
    """Of a difference between runs on the same dice, counted by whether each pair gained, lost or agreed.

    Half a pair is added to each way that one can fall, as Agresti and Min advise for small counts.
    """
    pairs, gained, lost = changes.total() + 2, changes[1] + 0.5, changes[-1] + 0.5
    return _Z * sqrt(gained + lost - (gained - lost) ** 2 / pairs) / pairs


def percent(chance: float) -> str:
    """What happened in some runs and not in others is never rounded to 0% or 100%."""
    shown = f"{chance:.0%}"
    return {"0%": "under 1%", "100%": "over 99%"}.get(shown, shown) if 0 < chance < 1 else shown


def points(size: float) -> str:
    """A margin or a difference, in percentage points."""
    return f"{100 * size:.0f}" if size >= 0.0095 or not size else f"{max(100 * size, 0.1):.1f}"
