"""A combatant on the board, as a kind that can be added again: without what fighting has cost it."""

from msgspec.structs import replace

from core.basics.figures import with_melee_ob_only
from core.basics.weapons import DEFAULT_WEAPON, weapons
from core.engine.state import State
from core.rules.abilities import knowledge
from events.base import Renaming, given_fields
from events.setup.combatants import Carried, CombatantAdded, Edit, Sheet, SheetEdited
from events.setup.encounters import Prepared
from events.text import a_few
from replay.timeline.timeline import Timeline

_DIGITS = "0123456789"
# The fields of a sheet that the rules change in play. Armour is given in either of two ways.
_WEARING = (("ammo",), ("fate",), ("shield",), ("busy",), ("armour", "at"))


def templates(timeline: Timeline) -> dict[str, Prepared]:
    """Each is unhurt, with its lasting marks and whatever a module has added to its sheet."""
    rulebook, state, made = timeline.rulebook, timeline.head().state, {}
    given = _as_given(timeline) if state.combatants else {}
    for name, who in state.combatants.items():
        whole = rulebook.carried(who)
        own = {key: kept for key, kept in whole.rule_state.items() if rulebook.states[key].is_sheet}
        carried = Carried(rule_state=own, marks=tuple(each for each in whole.marks if not each.days))
        weapon = weapons(state)[who.sheet.weapon or DEFAULT_WEAPON]
        sheet = with_melee_ob_only(replace(who.sheet, weapon=weapon.name), weapon)
        sheet = _with(sheet, given[name], *_WEARING)
        made[name] = Prepared(name, sheet, carried=None if carried == Carried() else carried)
    return made


def _as_given(timeline: Timeline) -> dict[str, Sheet]:
    """Sheets whose fields that wear are as the GM last gave them."""
    sheets: dict[str, Sheet] = {}
    for step in timeline.steps(timeline.head().number):
        for event in step.events:
            if isinstance(event, CombatantAdded):
                sheets[event.name] = event.sheet
            elif isinstance(event, Renaming):
                sheets[event.new] = sheets.pop(event.name)
            elif isinstance(event, SheetEdited) and isinstance(step.command, Edit):
                edited = {*given_fields(event.changes), *event.removed}
                groups = (each for each in _WEARING if edited.intersection(each))
                sheets[event.name] = _with(sheets[event.name], event.sheet, *groups)
    return sheets


def _with(sheet: Sheet, source: Sheet, *groups: tuple[str, ...]) -> Sheet:
    return replace(sheet, **{field: getattr(source, field) for each in groups for field in each})


def left_behind(state: State, saved: Prepared) -> list[str]:
    """A note of the marks that it has on the board, and not in the library."""
    alike = (who for who in state.combatants.values() if who.name.rstrip(_DIGITS).rstrip() == saved.name)
    who = state.combatants.get(saved.name) or next(alike, None)
    kept = [each.name for each in saved.carried.marks] if saved.carried else []
    passing = [each.name for each in who.marks if each.name not in kept] if who else []
    return [f"Only lasting marks are saved, so not {a_few(passing)}."] if passing else []


def as_a_kind(one: Prepared) -> Prepared:
    """Without the number that tells it from others of its kind."""
    if not (kind := one.name.rstrip(_DIGITS).rstrip()) or kind == one.name:
        return one
    alias = one.sheet.alias and (one.sheet.alias.rstrip(_DIGITS).rstrip() or one.sheet.alias)
    return replace(one, name=kind, sheet=replace(one.sheet, alias=alias))


def with_what_it_knows(state: State, one: Prepared) -> Prepared:
    """Spells that it knows by its skill alone are listed, or it would learn every other's in the library."""
    if one.sheet.knows is not None or not (known := knowledge.known(state, one.sheet)):
        return one
    return replace(one, sheet=replace(one.sheet, knows=tuple(each.name for each in known)))
