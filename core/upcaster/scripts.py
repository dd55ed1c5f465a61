"""The lines of a script export from rules 1 or 2, in today's words.

`retire others` took the allies too, a lone `ob=` was only for melee, `melee=+10` was 10, and some lines that
are now refused were allowed.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from core.basics.figures import with_melee_ob_only
from core.basics.options import in_party, is_friend
from core.basics.skills import COMBAT_SKILLS
from core.basics.weapons import DEFAULT_WEAPON, weapons
from core.engine.book import Rulebook
from core.engine.messages import UNUSED_DIE, RuleRefusal
from core.engine.state import State
from core.rules.actions.activity import NOT_BLEEDING
from core.rules.setup.editing import changed
from events.base import Command, Event
from events.entry import Step
from events.setup.combatants import Add, CombatantAdded, Edit, Retire, Retired, Sheet, SheetEdited
from events.setup.encounters import Bring, Revise
from events.setup.settings import remark

UNSTATED_VERSION = 2  # the last rules, and the last format, whose scripts stated no version or defaults


def as_it_was_meant(state: State, command: Command) -> Command:
    """A line of a script that states no version."""
    if isinstance(command, Retire) and command.others:
        friends = (who for who in state.combatants.values() if is_friend(state, who))
        allies = (who.name for who in friends if not in_party(state, who))
        return replace(command, names=tuple(dict.fromkeys((*command.names, *allies))))
    if isinstance(command, Add | Edit | Bring | Revise):
        signed = {key: int(n) for key in COMBAT_SKILLS if isinstance(n := getattr(command.sheet, key), str)}
        command = replace(command, sheet=replace(command.sheet, **signed))
    if not (isinstance(command, Add | Edit) and command.sheet.ob is not None):
        return command
    who = state.combatants.get(command.name) if isinstance(command, Edit) else None
    return _for_melee_only(state, command, changed(who.sheet if who else Sheet(), command.sheet))


def going_ahead(command: Command, refusal: RuleRefusal, rules: int) -> Command | None:
    """What to play in place of a refused line, if the `rules` that it was played under allowed it."""
    if rules < refusal.since:
        return replace(command, force=True)
    if rules > UNSTATED_VERSION:
        return None
    if refusal.code == NOT_BLEEDING.code:  # a rest now binds wounds; the note keeps the entries' numbers
        return remark(refusal.reason.text)
    if refusal.reason == UNUSED_DIE.say(slot="manual"):  # more people can now wear armour without reading one
        others = {slot: faces for slot, faces in command.rolls.items() if slot != "manual"}
        return replace(command, rolls=others)
    return None


def in_todays_words(rulebook: Rulebook, beginning: State, steps: Iterable[Step]) -> Iterator[Step]:
    """For the export of a fight that was begun under older rules, whichever have decided each step."""
    state = beginning.copy()
    for step in steps:
        yield replace(step, command=_as_it_came_out(state, step.command, step.events))
        rulebook.evolve_stored(state, step.events, step.number)


def _as_it_came_out(state: State, command: Command, events: Sequence[Event]) -> Command:
    if isinstance(command, Retire) and command.others:
        return Retire(tuple(each.name for each in events if isinstance(each, Retired))) if events else command
    sheet = next((each.sheet for each in events if isinstance(each, CombatantAdded | SheetEdited)), None)
    if sheet and (
        isinstance(command, Add | Bring) or (isinstance(command, Edit) and command.sheet.ob is not None)
    ):
        return _for_melee_only(state, command, sheet)
    return command


def _for_melee_only(state: State, command: Add | Bring | Edit, whole: Sheet) -> Command:
    """`whole` is the sheet that the command leaves."""
    weapon = weapons(state).get(whole.weapon or DEFAULT_WEAPON)
    if not weapon or (kept := with_melee_ob_only(whole, weapon)) == whole:
        return command
    return replace(command, sheet=replace(command.sheet, ranged=kept.ranged, brawling=kept.brawling))
