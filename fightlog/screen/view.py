"""All that the GM screen shows of one moment: the board, whose turn it is, and the camp between fights."""

from msgspec import Struct

from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from core.modules.gritty.combat.engagement import may_intercept
from core.queries.actions import possible_actions
from core.rules.actions.acting import is_senseless
from core.rules.field.ready import PLANS
from events.combat.criticals import Choose
from fightlog.queries.board import position_at
from fightlog.screen.camp import Camp, camp_of
from fightlog.screen.criticals import CriticalToRead, criticals_to_read
from fightlog.screen.encounters import Muster, muster
from fightlog.screen.turn import Turn, turn_of
from projections.board.labels import folded_away, heading
from projections.board.rows import Row, party_of, rows
from projections.board.status import board
from projections.explanations.needs import to_resist
from projections.narration.topics.challenges import challenged
from projections.playback import ChallengeShown
from projections.zones import ZoneStatus
from replay.timeline.timeline import Timeline


class Chance(Struct, frozen=True):
    """Something that a combatant may do out of turn, which the screen brings up by itself."""

    kind: str  # resist, counter, intercept, readied or choose
    name: str
    about: str = ""  # the foe, the trigger, or a sentence on what resisting needs
    count: int = 0  # of the moves to choose
    moves: tuple[str, ...] = ()  # those that are possible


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
    criticals: list[CriticalToRead]
    camp: Camp | None
    muster: Muster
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
        criticals_to_read(state),
        None if state.round else camp_of(timeline, position.number, state),
        muster(timeline, position),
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
        Chance("resist", who.name, to_resist(rulebook, state, who.name) if who.offer else ""): who.offer,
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
