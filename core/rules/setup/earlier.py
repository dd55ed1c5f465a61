"""Commands from rules 1 or 2 whose words now mean something else, put into today's words for a script.

`retire others` took the allies too, and a lone `ob=` was only for melee.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from core.basics.figures import with_melee_ob_only
from core.basics.options import in_party, is_friend
from core.basics.weapons import DEFAULT_WEAPON, weapons
from core.engine.state import State
from core.rules.setup.editing import changed
from events.base import Command, Event
from events.setup.combatants import Add, CombatantAdded, Edit, Retire, Retired, Sheet, SheetEdited
from events.setup.encounters import Bring


def as_it_was_meant(state: State, command: Command) -> Command:
    """A line of a script that was exported then."""
    if isinstance(command, Retire) and command.others:
        friends = (who for who in state.combatants.values() if is_friend(state, who))
        allies = (who.name for who in friends if not in_party(state, who))
        return replace(command, names=tuple(dict.fromkeys((*command.names, *allies))))
    if not (isinstance(command, Add | Edit) and command.sheet.ob is not None):
        return command
    who = state.combatants.get(command.name) if isinstance(command, Edit) else None
    return _for_melee_only(state, command, changed(who.sheet if who else Sheet(), command.sheet))


def as_it_came_out(state: State, command: Command, events: Sequence[Event]) -> Command:
    """A step that is being exported, whichever rules have decided it."""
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
