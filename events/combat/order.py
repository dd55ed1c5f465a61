"""Places in a round's order. Someone with several turns has several, told apart by `nth`, from 0."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence


def places(order: Iterable[str]) -> Iterator[tuple[str, int]]:
    seen = Counter[str]()
    for name in order:
        yield name, seen[name]
        seen[name] += 1


def index_of(order: Sequence[str], name: str, nth: int) -> int:
    """Of its last place, if it has fewer. Raises ValueError if it has none."""
    index = order.index(name)
    while nth and name in order[index + 1 :]:
        index, nth = order.index(name, index + 1), nth - 1
    return index


def followed_by(order: Iterable[str], others: Iterable[str]) -> tuple[str, ...]:
    """The order, and then those places of the others that it lacks."""
    return tuple(name for name, _ in dict.fromkeys((*places(order), *places(others))))
