"""The names that an `add` line gives, beside those already in the fight.

This is settled as the line is typed, and not by the rules. An `add` that a correction decides again must give
the names that it gave, since later commands use them.
"""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from core.rules.setup.combatants import first_free
from events.base import Command
from events.errors import Refusal
from events.history import Fix, Insert
from events.setup.combatants import Add, Rename
from fightlog.language.grammar import Scene
from fightlog.language.naming.names import as_it_looks, exactly


def numbered_on(command: Add, known: Collection[str]) -> Add:
    """More of a kind: after Rat1 and Rat2 comes Rat3."""
    taken = {name.casefold() for name in known}
    if command.count and any(name.casefold() in taken for name in command.newcomers()):
        return replace(command, first=first_free(known, command.name))
    return command


def refuse_look_alikes(names: Iterable[str], known: Iterable[str]) -> None:
    """Names that differ only in letter case are left to the rules, which refuse them as taken."""
    by_looks = {as_it_looks(name): name for name in known}
    for name in names:
        other = by_looks.setdefault(as_it_looks(name), name)
        if other.casefold() != name.casefold():
            raise Refusal(f"{name} looks just like {other}, who is already here. Choose another name.")


def require_distinct(command: Command, scene: Scene) -> None:
    """A correction answers only for the names that it brings in."""
    step = command.command if isinstance(command, Fix | Insert) else command
    if isinstance(step, Rename) and not isinstance(command, Fix):
        refuse_look_alikes([step.new], (name for name in scene.names() if name != step.name))
    if not step.newcomers():
        return
    former = scene.command(command.entry) if isinstance(command, Fix) else None
    given = set(former.newcomers() if former else ())
    new = [name for name in step.newcomers() if name not in given]
    refuse_look_alikes(new, (name for name in scene.names() if name not in given))


def is_one_more(name: str, taken: Collection[str]) -> bool:
    """Whether somebody has this name already, with or without a number."""
    return bool(name and (exactly(name, taken) or first_free(taken, name) > 1))
