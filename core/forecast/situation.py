"""Where every run of a forecast begins."""

from msgspec import Struct
from msgspec.structs import replace

from core.basics.options import is_friend
from core.engine.state import Combatant, State
from core.machines.stun import COLLAPSED
from core.rules.abilities import knowledge
from core.rules.turns.initiative import takes_part
from events.base import Command
from events.setup.combatants import Sheet


class Situation(Struct, frozen=True):
    state: State
    opening: tuple[Command, ...] = ()  # bring an encounter on and start, with each run's own dice

    def headcount(self) -> int:
        return len(self.state.combatants) + sum(len(command.newcomers()) for command in self.opening)


def stands(who: Combatant) -> bool:
    return who.health != "dead" and who.stun not in COLLAPSED and not who.left


def has_foes_standing(state: State) -> bool:
    return any(stands(who) and not is_friend(state, who) for who in state.combatants.values())


def for_playing(state: State) -> State:
    """A copy without those who have no part in the fight under way or to come, since each costs time."""
    everyone = state.combatants.values()
    if state.round:
        wanted = {who.name for who in everyone if not who.bygone} | {*state.order, *state.next_order}
        wanted |= {who.task.target for who in everyone if who.task}
        wanted |= {name for harm in state.deferred for name in (harm.attacker, harm.target)}
    else:
        wanted = {who.name for who in everyone if takes_part(who)}
    kept = {who.name: who for who in everyone if who.name in wanted}
    playing = replace(state, combatants=kept, encounters={}, challenges=()).copy()
    for who in playing.combatants.values():
        who.sheet = with_its_spells_listed(state, who.sheet)
    return playing


def with_its_spells_listed(state: State, sheet: Sheet) -> Sheet:
    """What it knows without a list depends on all the other sheets, some of which a forecast leaves out."""
    if sheet.knows is not None or not sheet.skills:
        return sheet
    return replace(sheet, knows=tuple(each.name for each in knowledge.known(state, sheet)))
