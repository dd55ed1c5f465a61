"""The fight in force as commands, with every die spelled out."""

from collections.abc import Iterable, Iterator

from core.engine.book import Rulebook
from core.engine.dice import spelled_out
from events.combat.turns import RoundBegan
from events.entry import Step
from fightlog.language.writer import write
from projections.passages import conflict_reason


def write_script(rulebook: Rulebook, steps: Iterable[Step]) -> Iterator[str]:
    yield "# A Fightlog script. `fightlog run NEW.fight THIS-FILE` plays it again, with the same dice.\n"
    for step in steps:
        if step.conflict and not step.dropped:
            reason = conflict_reason(rulebook, step)
            yield _comment(f"Entry {step.number} is set aside: {write(step.command)} ({reason})")
        elif not step.dropped:
            yield from _played(step)


def _played(step: Step) -> Iterator[str]:
    for event in step.events:
        if isinstance(event, RoundBegan):
            yield "\n" + _comment(f"Round {event.round}")
    commands = (spelled_out(step.command, step.dice),) if step.played is None else step.played
    for command in commands:
        yield f"{write(command)}\n"


def _comment(text: str) -> str:
    return f"# {' '.join(text.split())}\n"
