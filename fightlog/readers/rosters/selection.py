"""Choose from rosters, and turn the choice into `add` commands."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.errors import Refusal
from events.setup.combatants import Add, Carried
from events.text import quote_input, suggestion
from fightlog.readers.formats.values import normalise, parse_integer, quoted_list
from fightlog.readers.rosters.model import COUNT_FIELD, Roster, RosterCombatant, check_label, check_range
from fightlog.readers.rosters.vocabulary.translations import unaccented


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
            advice = f"For several, give one of them a count, as in `--pick {combatant.name}:2`."
            raise Refusal(f"{combatant.name} would be added twice. {advice}")
        seen.add(key)
    changes: dict[str, object] = {"side": check_label(side, "The side")} if side.strip() else {}
    if hidden:
        changes["hidden"] = True
    chosen = [unhurt(combatant) for combatant in chosen] if fresh else chosen
    return [replace(combatant, sheet=replace(combatant.sheet, **changes)) for combatant in chosen]


def unhurt(combatant: RosterCombatant) -> RosterCombatant:
    whole = combatant.undamaged or combatant
    return replace(combatant, sheet=whole.sheet, notes=whole.notes, lost=0)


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
        raise Refusal(f"{quote_input(text)} has no count after its colon. Give one, as in `goblin:3`.")
    check_range(count, COUNT_FIELD, f"The count of {quote_input(name)}")
    return replace(_find_by_name(name, everyone), count=count)


def _find_by_name(name: str, everyone: Sequence[RosterCombatant]) -> RosterCombatant:
    """The whole name, or else its start; then the same without accents; and last, a later word."""
    ways = [(form, fits) for form in (normalise, unaccented) for fits in (str.__eq__, str.startswith)]
    for form, fits in (*ways, (unaccented, lambda whole, start: f" {start}" in whole)):
        found = [each for each in everyone if fits(form(each.name), form(name))]
        if len({normalise(each.name) for each in found}) > 1:
            names = quoted_list(each.name for each in found)
            raise Refusal(f"{quote_input(name)} could be {names}. Give more of the name.")
        if found[1:]:
            raise Refusal(f"{found[0].name} is in more than one of the rosters. Read them one at a time.")
        if found:
            return found[0]
    advice = suggestion(name, (each.name for each in everyone))
    raise Refusal(f"Nobody in the roster is called {quote_input(name)}. {advice}")
