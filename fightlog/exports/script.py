"""The fight in force as commands, with every die spelled out."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.dice import spelled_out
from core.engine.state import State
from core.upcaster.scripts import in_todays_words
from events.base import Command
from events.challenges import Challenge, Ruling, Uphold
from events.combat.turns import RoundBegan
from events.entry import Step
from events.setup.settings import SetOption
from fightlog.language.writer import write
from projections.passages import conflict_reason


def write_script(rulebook: Rulebook, beginning: State, rules: int, steps: Iterable[Step]) -> Iterator[str]:
    """`rules` is the oldest version that the fight was played under."""
    yield (
        f"# A Fightlog script, of rules version {rules}. "
        "`fightlog run NEW.fight THIS-FILE` plays it again, with the same dice.\n"
    )
    # The numbers are too many to spell out, and go with the version of the rules.
    choices = {key: each.default for key, each in rulebook.options.items() if each.choices}
    usual = choices | beginning.options
    yield f"{write(SetOption(usual))}  # the defaults\n"
    numbers, written = dict[int, int](), 0  # the entry that each step becomes when the script is run
    for step in steps if rules == rulebook.version else in_todays_words(rulebook, beginning, steps):
        if step.conflict and not step.dropped:
            reason = conflict_reason(rulebook, step)
            yield _comment(f"Entry {step.number} is set aside: {write(step.command)} ({reason})")
        elif isinstance(command := step.command, Challenge | Ruling) and not step.dropped:
            if command.entry not in numbers:
                yield _comment(f"About an entry that is not in this script: {write(command)}")
                continue
            numbers[step.number] = written = written + 1
            yield f"{write(_renumbered(command, numbers[command.entry]))}\n"
        elif not step.dropped:
            yield from _played(step)
            if count := 1 if step.played is None else len(step.played):
                numbers[step.number] = written = written + count


def _renumbered(command: Challenge | Ruling, entry: int) -> Command:
    """The script has each step as corrected, so an upheld challenge has nothing left to change."""
    return replace(command, entry=entry, **({"unchanged": True} if isinstance(command, Uphold) else {}))


def _played(step: Step) -> Iterator[str]:
    for event in step.events:
        if isinstance(event, RoundBegan):
            yield "\n" + _comment(f"Round {event.round}")
    commands = (spelled_out(step.command, step.dice),) if step.played is None else step.played
    for command in commands:
        yield f"{write(command)}\n"


def _comment(text: str) -> str:
    return f"# {' '.join(text.split())}\n"
