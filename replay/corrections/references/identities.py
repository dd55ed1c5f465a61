"""One label for each combatant throughout some steps, whatever they rename or retire.

A correction can move the beginning of a round to the other side of a renaming. Orders are compared by these
labels, and are put back into the names of whichever step then needs them.
"""

from collections.abc import Iterable, Sequence

from events.entry import Step
from replay.corrections.references.renaming import renaming_by, retired_by

_LATER = "\0"  # no name holds it: after it comes the step that freed the name for someone else


class Identities:
    def __init__(self, steps: Iterable[Step]) -> None:
        self._labels: dict[int, dict[str, str]] = {}  # by step, for the names that are not their own labels
        labels: dict[str, str] = {}
        for step in steps:
            self._labels[step.number] = labels
            for old, new in renaming_by(step).items():
                labels = labels | {old: f"{old}{_LATER}{step.number}"} | {new: labels.get(old, old)}
            if retired := retired_by(step):
                labels = labels | {name: f"{name}{_LATER}{step.number}" for name in retired}

    def labels(self, step: Step, names: Sequence[str]) -> tuple[str, ...]:
        labels = self._labels[step.number]
        return tuple(labels.get(name, name) for name in names) if labels else tuple(names)

    def names(self, step: Step, labels: Sequence[str]) -> tuple[str, ...]:
        """Someone who is yet to take over a name keeps the label, which `labels` then leaves as it is."""
        names = {label: name for name, label in self._labels[step.number].items()}
        return tuple(names.get(label, label) for label in labels)
