"""Choose from rosters, and turn the choice into `add` commands."""

from collections.abc import Callable, Sequence

from anyascii import anyascii
from msgspec.structs import replace

from events.errors import Refusal
from events.setup.combatants import Add, Carried
from events.text import quote_input, suggestion
from fightlog.readers.formats.values import normalise, parse_integer, quoted_list
from fightlog.readers.rosters.model import COUNT_FIELD, Roster, RosterCombatant, check_label, check_range


def select_combatants(
    rosters: Sequence[Roster],
    picks: Sequence[str] = (),
    *,
    side: str = "",
    hidden: bool = False,
    fresh: bool = False,
) -> list[RosterCombatant]:
    """Everyone, or those picked as NAME or NAME:COUNT, with commas between several in one pick.

    `side` and `hidden` override the files; `fresh` leaves out the wounds and damage that they record.
    """
    everyone = [combatant for roster in rosters for combatant in roster.combatants]
    names = {normalise(combatant.name) for combatant in everyone}
    parts = [part for text in picks for part in _split_picks(text, names)]
    chosen = [_resolve_pick(part, everyone, names) for part in parts] or everyone
    seen: set[tuple[str, str]] = set()
    for combatant in chosen:
        key = (combatant.prepared.encounter if combatant.prepared else "", normalise(combatant.name))
        if key in seen:
            raise Refusal(f"{combatant.name} would be added twice. For several, pick {combatant.name}:2.")
        seen.add(key)
    changes: dict[str, object] = {"side": check_label(side, "The side")} if side.strip() else {}
    if hidden:
        changes["hidden"] = True
    chosen = [_fresh(combatant) for combatant in chosen] if fresh else chosen
    return [replace(combatant, sheet=replace(combatant.sheet, **changes)) for combatant in chosen]


def _fresh(combatant: RosterCombatant) -> RosterCombatant:
    if repairs := combatant.repairs:
        sheet = replace(combatant.sheet, armour=repairs.armour, shield=repairs.shield)
        notes = tuple(note for note in combatant.notes if note != repairs.note)
        combatant = replace(combatant, sheet=sheet, notes=notes, repairs=None)
    return replace(combatant, lost=0)


def add_command(combatant: RosterCombatant) -> Add:
    count = combatant.count if combatant.count > 1 else None
    given = combatant.prepared or Add(combatant.name)
    carried = replace(given.carried or Carried(), lost=combatant.lost, marks=combatant.marks)
    return replace(
        given,
        name=combatant.name,
        sheet=combatant.sheet,
        count=count or (given.count and 1),
        carried=None if carried == Carried() else carried,
    )


def _split_picks(text: str, names: set[str]) -> list[str]:
    """Split at commas, unless the text is one name that has a comma in it."""
    name, _, count = text.rpartition(":")
    is_one_name = normalise(text) in names or (normalise(name) in names and "," not in count)
    return [text] if is_one_name else [part.strip() for part in text.split(",") if part.strip()]


def _resolve_pick(text: str, everyone: Sequence[RosterCombatant], names: set[str]) -> RosterCombatant:
    name, colon, digits = text.rpartition(":")
    if not colon or normalise(text) in names:
        return _find_by_name(text, everyone)
    count = parse_integer(digits)
    if count is None:
        raise Refusal(f"{quote_input(text)} has no count after its colon. Pick several as in goblin:3.")
    return replace(
        _find_by_name(name, everyone),
        count=check_range(count, COUNT_FIELD, f"The count of {quote_input(name)}"),
    )


def _find_by_name(name: str, everyone: Sequence[RosterCombatant]) -> RosterCombatant:
    found = _matching(name, everyone, normalise) or _matching(name, everyone, _without_accents)
    found = found or [
        each for each in everyone if f" {_without_accents(name)}" in _without_accents(each.name)
    ]
    if not found:
        advice = suggestion(name, (combatant.name for combatant in everyone))
        raise Refusal(f"Nobody in the roster is called {quote_input(name)}. {advice}")
    if len({normalise(combatant.name) for combatant in found}) > 1:
        raise Refusal(
            f"{quote_input(name)} could be {quoted_list(combatant.name for combatant in found)}. "
            "Type more of the name."
        )
    if len(found) > 1:
        raise Refusal(f"{found[0].name} is in more than one of the rosters. Read them one at a time.")
    return found[0]


def _matching(
    name: str, everyone: Sequence[RosterCombatant], simplify: Callable[[str], str]
) -> list[RosterCombatant]:
    """Those with this name, or else those whose name begins with it."""
    wanted = simplify(name)
    exact = [combatant for combatant in everyone if simplify(combatant.name) == wanted]
    return exact or [combatant for combatant in everyone if simplify(combatant.name).startswith(wanted)]


def _without_accents(name: str) -> str:
    # A name that has no ASCII spelling is kept, since an empty one would match everybody.
    return normalise(anyascii(name) or name)
