"""Choose from rosters, and turn the choice into `add` commands."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.errors import Refusal
from events.setup.combatants import Add, Carried
from events.text import quote_input, suggestion
from fightlog.readers.recruits import COUNT, Recruit, Roster, in_range, label
from fightlog.readers.values import folded, listed, whole


def pick(
    rosters: Sequence[Roster],
    picks: Sequence[str] = (),
    *,
    side: str = "",
    hidden: bool = False,
    fresh: bool = False,
) -> list[Recruit]:
    """Everyone, or those picked as NAME or NAME:COUNT, several to a pick if commas part them.

    `side` and `hidden` override the files; `fresh` leaves out the wounds that they record.
    """
    everyone = [recruit for roster in rosters for recruit in roster.recruits]
    names = {folded(recruit.name) for recruit in everyone}
    parts = [part for text in picks for part in _parts(text, names)]
    chosen = [_picked(part, everyone, names) for part in parts] or everyone
    seen: set[str] = set()
    for recruit in chosen:
        if folded(recruit.name) in seen:
            raise Refusal(f"{recruit.name} would be added twice. For several, pick {recruit.name}:2.")
        seen.add(folded(recruit.name))
    changes: dict[str, object] = {"side": label(side, "The side")} if side.strip() else {}
    if hidden:
        changes["hidden"] = True
    return [
        replace(recruit, sheet=replace(recruit.sheet, **changes), lost=0 if fresh else recruit.lost)
        for recruit in chosen
    ]


def command_for(recruit: Recruit) -> Add:
    count = recruit.count if recruit.count > 1 else None
    return Add(
        recruit.name, recruit.sheet, count, carried=Carried(lost=recruit.lost) if recruit.lost else None
    )


def _parts(text: str, names: set[str]) -> list[str]:
    is_one_name = not names.isdisjoint((folded(text), folded(text.rpartition(":")[0])))
    return [text] if is_one_name else [part.strip() for part in text.split(",") if part.strip()]


def _picked(text: str, everyone: Sequence[Recruit], names: set[str]) -> Recruit:
    name, colon, digits = text.rpartition(":")
    if not colon or folded(text) in names:
        return _named(text, everyone)
    count = whole(digits)
    if count is None:
        raise Refusal(f"{quote_input(text)} has no count after its colon. Pick several as in goblin:3.")
    return replace(_named(name, everyone), count=in_range(count, COUNT, f"The count of {quote_input(name)}"))


def _named(name: str, everyone: Sequence[Recruit]) -> Recruit:
    wanted = folded(name)
    found = [recruit for recruit in everyone if folded(recruit.name) == wanted] or [
        recruit for recruit in everyone if folded(recruit.name).startswith(wanted)
    ]
    if not found:
        advice = suggestion(name, (recruit.name for recruit in everyone))
        raise Refusal(f"Nobody in the roster is called {quote_input(name)}. {advice}")
    if len({folded(recruit.name) for recruit in found}) > 1:
        raise Refusal(
            f"{quote_input(name)} could be {listed(recruit.name for recruit in found)}. Type more of the name."
        )
    if len(found) > 1:
        raise Refusal(f"{found[0].name} is in more than one of the rosters. Read them one at a time.")
    return found[0]
