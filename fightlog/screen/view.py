"""All that the GM screen shows of one moment: the board, whose turn it is, and the camp between fights."""

from msgspec import Struct

from core.basics.figures import standing_terms, total
from core.basics.options import in_party, is_friend
from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from core.modules.gritty.combat.engagement import may_intercept
from core.queries.actions import possible_actions
from core.rules.actions.acting import is_senseless
from core.rules.field.ready import PLANS
from core.rules.turns.initiative import takes_part
from events.combat.criticals import Choose
from fightlog.queries.board import position_at
from fightlog.screen.turn import Turn, turn_of
from projections.board.labels import folded_away, heading, injury_text
from projections.board.rows import Row, party_of, rows
from projections.board.status import board, injuries_of
from projections.campaign.labels import fight_name
from projections.narration.topics.challenges import challenged
from projections.narration.topics.encounters import how_many, particulars
from projections.playback import ChallengeShown
from projections.zones import ZoneStatus, zone_statuses
from replay.timeline.timeline import Timeline

_LATEST_FIGHTS = 5


class Chance(Struct, frozen=True):
    """Something that a combatant may do out of turn, which the screen brings up by itself."""

    kind: str  # resist, counter, intercept, readied or choose
    name: str
    about: str = ""  # the foe, or the trigger
    count: int = 0  # of the moves to choose
    moves: tuple[str, ...] = ()  # those that are possible


class Patient(Struct, frozen=True):
    name: str
    bleed: int
    dying: int
    injuries: list[str]
    medics: list[str]  # for each injury, the best who has not tried yet


class Kind(Struct, frozen=True):
    name: str
    how_many: str
    particulars: str
    zone: str


class Camp(Struct, frozen=True):
    patients: list[Patient]
    medic: str  # whoever is best at it
    encounters: dict[str, list[Kind]]
    fights: list[tuple[int, str]]  # the latest first
    fields: dict[str, list[ZoneStatus]]  # by encounter


class View(Struct, frozen=True):
    entry: int
    last_history: int  # conflicts and corrections change only when this does
    heading: str
    fight: int
    round: int
    active: str
    next: str
    can_redo: bool
    rows: list[Row]
    folded_away: str
    turn: Turn | None
    chances: list[Chance]
    camp: Camp | None
    challenges: list[ChallengeShown]  # those that are open
    zones: list[ZoneStatus]
    ready_fields: list[tuple[str, str]]  # as each is typed, and as it is shown


def view(timeline: Timeline, at: int | None, *, everyone: bool, actor: str) -> View:
    position = position_at(timeline, at)
    rulebook, state = timeline.rulebook, position.state
    status = board(rulebook, position.number, state, everyone=everyone)
    acting = actor if actor in state.combatants else state.active
    return View(
        position.number,
        position.last_history,
        heading(status),
        state.fight,
        state.round,
        state.active,
        status.next or "",
        position.can_redo,
        rows(status, party_of(state), everyone=everyone),
        folded_away(status),
        turn_of(rulebook, state, acting) if state.round and acting else None,
        [chance for who in state.survivors() for chance in chances_of(rulebook, state, who)],
        None if state.round else _camp(timeline, position.number, state),
        [ChallengeShown(each.entry, each.against, True, challenged(each)) for each in status.challenges],
        status.zones,
        [(kind, plan.title) for kind, plan in PLANS.items()],
    )


def chances_of(rulebook: Rulebook, state: State, who: Combatant) -> list[Chance]:
    is_up = not is_senseless(who)
    possible = possible_actions(rulebook, state, who.name, in_play=True) if who.moves else []
    choices = (each.command for each in possible if not each.why_not)
    moves = tuple(each.moves[0] for each in choices if isinstance(each, Choose))
    chances = {
        Chance("resist", who.name): who.offer,
        Chance("counter", who.name, who.counter): is_up
        and who.counter
        and state.combatants[who.counter].alive,
        Chance("intercept", who.name, state.active): who.zone and may_intercept(state, who),
        Chance("choose", who.name, who.moves_target, who.moves, moves): moves,
        Chance("readied", who.name, who.readied): is_up
        and who.readied
        and who.name != state.active
        and not who.left,
    }
    return [chance for chance, is_open in chances.items() if is_open]


def _camp(timeline: Timeline, at: int, state: State) -> Camp:
    living = state.survivors()
    has_party = any(in_party(state, who) for who in living)
    party = [who for who in living if (is_friend(state, who) if has_party else not who.bygone)]
    able = (who for who in party if takes_part(who) and not is_senseless(who))
    medics = [who.name for who in sorted(able, key=lambda who: _medicine(state, who), reverse=True)]
    fights = timeline.index(at).fights()[-_LATEST_FIGHTS:] if state.fight else []
    return Camp(
        [_patient(state, who, medics) for who in party if who.bleed or who.dying or who.injuries],
        medics[0] if medics else "",
        {
            each.name: [
                Kind(one.name, how_many(one), ", ".join(particulars(one)), one.zone) for one in each.members
            ]
            for each in state.encounters.values()
        },
        [(each.fight, fight_name(each.fight, each.title)) for each in reversed(fights)],
        {each.name: zone_statuses(each.zones) for each in state.encounters.values()},
    )


def _medicine(state: State, who: Combatant) -> int:
    """Its injuries are left out, since the GM may exempt them from the roll."""
    return who.figures.medicine + total(term for term in standing_terms(state, who) if term.rule != "injury")


def _patient(state: State, who: Combatant, medics: list[str]) -> Patient:
    return Patient(
        who.name,
        who.bleed,
        who.dying,
        [injury_text(each) for each in injuries_of(state, who)],
        [next((name for name in medics if name not in each.medics), "") for each in who.injuries],
    )
