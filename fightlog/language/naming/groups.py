"""Several combatants in one word: a side, a pattern (`Rat*`), a run (`Rat1-4`) or a list (`Ada,Bo`)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from events.base import Command
from events.errors import Refusal
from events.references import RefersTo, rewrite
from events.text import quote_input, suggestion
from fightlog.language.grammar import Scene
from fightlog.language.naming.names import exactly, fold, like, matching, resolve

_RUN = re.compile(r"(.*[^0-9])([0-9]{1,9})-(?:\1)?([0-9]{1,9})")


class Group(str):
    """It stands in a command where one name would, until the line is expanded. It is never stored."""

    members: tuple[str, ...]
    named: frozenset[str]  # those of them who were listed by name

    def __new__(cls, typed: str, members: Iterable[str], named: Iterable[str] = ()) -> Self:
        group = super().__new__(cls, typed)
        group.members, group.named = tuple(dict.fromkeys(members)), frozenset(named)
        return group


def name_or_group(typed: str, scene: Scene) -> str:
    """A combatant's name, or a unique start of one, wins."""
    try:
        return _one_part(typed, scene)
    except Refusal:
        if "," not in typed.strip(","):
            raise
    return together([_one_part(part, scene) for part in dict.fromkeys(_listed(typed, scene)) if part], typed)


def together(parts: Sequence[str], typed: str = "") -> Group:
    """Names and groups as one group."""
    members = (name for part in parts for name in members_of(part))
    return Group(typed or ",".join(parts), members, (part for part in parts if not isinstance(part, Group)))


def members_of(name: str) -> tuple[str, ...]:
    return name.members if isinstance(name, Group) else (name,)


def _listed(typed: str, scene: Scene) -> Iterator[str]:
    """The parts between commas, except that a name which has a comma of its own stays whole."""
    own = [name for name in scene.names() if "," in name]
    longest_first = (re.escape(name) for name in sorted(own, key=len, reverse=True))
    pattern = "|".join([*(rf"\s*{name}\s*(?=,|$)" for name in longest_first), "[^,]+"])
    return (part.strip() for part in re.findall(pattern, typed, re.IGNORECASE))


def only_one(group: Group) -> Refusal:
    return Refusal(f"{quote_input(group)} is a group, and this can only be about one. Name a member.")


def _one_part(typed: str, scene: Scene) -> str:
    names = scene.names()
    if "-" in fold(typed) and not exactly(typed, [*names, *scene.sides()]) and (run := _run(typed, names)):
        return run
    try:
        return resolve(typed, names, "combatant")
    except Refusal as refusal:
        sides = scene.sides()
        if side := exactly(typed, sides):
            return Group(side, (name for each in sides if exactly(side, [each]) for name in sides[each]))
        if "*" in typed and (found := like(typed, names)):
            return Group(typed, found)
        if "*" in typed:
            raise Refusal(f"Nobody's name fits {quote_input(typed)}. `status` lists them.") from None
        if matching(typed, names) and re.fullmatch(r"\w+", typed):
            raise Refusal(f"{refusal} `{typed}*` is all of them.") from None
        if near := suggestion(typed, sides, " ").strip():
            raise Refusal(f"There is no combatant or side {quote_input(typed)}. {near}") from None
        raise


def _run(typed: str, names: Sequence[str]) -> Group | None:
    """Those of one kind, from one number to another. The first of a kind may have none."""
    if not (found := _RUN.fullmatch(fold(typed))):
        return None
    kinds: dict[str, dict[int, str]] = {}
    for name in sorted(names, key=len):
        if len(digits := name[len(kind := name.rstrip("0123456789")) :]) < 10:
            kinds.setdefault(kind.strip(), {})[int(digits or 1)] = name
    numbered = [kind for kind, members in kinds.items() if set(members.values()) != {kind}]
    if not matching(found[1].strip(), numbered):
        return None
    members = kinds[kind := resolve(found[1].strip(), numbered, "kind of combatant")]
    first, last = int(found[2]), int(found[3])
    if last < first:
        raise Refusal(f"{quote_input(typed)} runs backwards. Type {kind}{last}-{first}.")
    if last > max(members):
        raise Refusal(f"{quote_input(typed)} runs past the last of them, who is {members[max(members)]}.")
    if not (chosen := [name for number, name in sorted(members.items()) if first <= number <= last]):
        raise Refusal(f"Nobody in {quote_input(typed)} is here. `status` lists those who are.")
    return Group(typed, chosen)


def groups_in(command: Command) -> list[Group]:
    found: list[str] = []
    rewrite(command, RefersTo.COMBATANT, found.append)
    return [each for each in found if isinstance(each, Group)]
