"""Lines of a script from rules 1 or 2 whose words now mean something else, put as they were meant."""

from msgspec.structs import replace

from core.basics.figures import with_melee_ob_only
from core.basics.options import in_party, is_friend
from core.basics.weapons import DEFAULT_WEAPON, weapons
from core.engine.state import State
from core.rules.setup.editing import changed
from events.base import Command
from events.setup.combatants import Add, Edit, Retire, Sheet


def as_it_was_meant(state: State, command: Command) -> Command:
    """`retire others` took the allies too, and a lone `ob=` was only for melee."""
    if isinstance(command, Retire) and command.others:
        friends = (who for who in state.combatants.values() if is_friend(state, who))
        allies = (who.name for who in friends if not in_party(state, who))
        return replace(command, names=tuple(dict.fromkeys((*command.names, *allies))))
    if not (isinstance(command, Add | Edit) and command.sheet.ob is not None):
        return command
    who = state.combatants.get(command.name) if isinstance(command, Edit) else None
    whole = changed(who.sheet if who else Sheet(), command.sheet)
    weapon = weapons(state).get(whole.weapon or DEFAULT_WEAPON)
    if not weapon or (kept := with_melee_ob_only(whole, weapon)) == whole:
        return command
    return replace(command, sheet=replace(command.sheet, ranged=kept.ranged, brawling=kept.brawling))
