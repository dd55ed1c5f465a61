"""Between fights: who of the party needs tending, and by whom."""

from msgspec import Struct

from core.basics.figures import standing_terms, total
from core.basics.options import in_party, is_friend
from core.engine.state import Combatant, State
from core.rules.actions.acting import is_senseless
from core.rules.recovery.healing import cannot_treat
from core.rules.turns.initiative import takes_part
from projections.board.labels import injury_text
from projections.board.status import injuries_of
from projections.campaign.labels import fight_name
from replay.timeline.timeline import Timeline

_LATEST_FIGHTS = 5


class Patient(Struct, frozen=True):
    name: str
    lost: int  # hit points
    is_collapsed: bool
    bleed: int
    dying: int
    may_spend_fate: bool
    is_dead: bool
    injuries: list[str]
    medics: list[str]  # for each injury, the best who may still try, if anyone may


class Camp(Struct, frozen=True):
    patients: list[Patient]  # those in danger first
    medic: str  # whoever is best at it
    fights: list[tuple[int, str]]  # the latest first


def camp_of(timeline: Timeline, at: int, state: State) -> Camp:
    here = [who for who in state.combatants.values() if who.alive or (who.sheet.fate and not who.bygone)]
    has_party = any(in_party(state, who) for who in state.combatants.values())
    party = [who for who in here if (is_friend(state, who) if has_party else not who.bygone)]
    able = (who for who in party if takes_part(who) and not is_senseless(who))
    medics = sorted(able, key=lambda who: _medicine(state, who), reverse=True)
    patients = sorted(
        filter(_needs_care, party), key=lambda who: not (who.dying or who.bleed or who.collapsed)
    )
    fights = timeline.index(at).fights()[-_LATEST_FIGHTS:] if state.fight else []
    return Camp(
        [_patient(state, who, medics) for who in patients],
        medics[0].name if medics else "",
        [(each.fight, fight_name(each.fight, each.title)) for each in reversed(fights)],
    )


def _needs_care(who: Combatant) -> bool:
    is_hurt = who.hp < who.figures.max_hp or who.bleed or who.injuries
    return bool(is_hurt or who.collapsed or who.dying or not who.alive)


def _medicine(state: State, who: Combatant) -> int:
    """Its injuries are left out, since the GM may exempt them from the roll."""
    return who.figures.medicine + total(term for term in standing_terms(state, who) if term.rule != "injury")


def _patient(state: State, who: Combatant, medics: list[Combatant]) -> Patient:
    if not who.alive:
        return Patient(who.name, 0, False, 0, 0, True, True, [], [])
    return Patient(
        who.name,
        who.figures.max_hp - who.hp,
        who.collapsed,
        who.bleed,
        who.dying,
        bool(who.dying and who.sheet.fate),
        False,
        [injury_text(each) for each in injuries_of(state, who)],
        [
            next((medic.name for medic in medics if not cannot_treat(medic, who, number)), "")
            for number in range(1, len(who.injuries) + 1)
        ],
    )
