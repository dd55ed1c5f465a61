"""The engine's faces in words, for previews, the log and the audit."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from events.dice import Face
from events.text import a_few, entries_named

_KINDS = {"crit": "critical", "hp": "hit points", "roll": ""}


def rolls_in(faces: Iterable[Face]) -> Iterator[list[Face]]:
    return (list(roll) for _, roll in groupby(faces, lambda each: (each.entry, each.purpose)))


def roll_named(roll: Sequence[Face]) -> str:
    """Such as "Ada's attack roll 97,41"."""
    first = roll[0]
    words = f"{first.name}'s" if first.name else "the", _KINDS.get(first.kind, first.kind), "roll"
    return f"{' '.join(filter(None, words))} {','.join(str(each.face) for each in roll)}"


def sample_note(faces: Sequence[Face]) -> str:
    """For a preview that needed dice which the engine has yet to roll."""
    rolls, steps = [roll_named(roll) for roll in rolls_in(faces)], dict.fromkeys(each.entry for each in faces)
    is_one = len(rolls) == 1
    return (
        f"{'A sample' if is_one else 'Samples'}, which the engine will roll afresh: {a_few(rolls, 4)}. "
        f"The outcome of {entries_named(steps)}, and all that follows from it, "
        f"hangs on {'that die' if is_one else 'those dice'}."
    )
