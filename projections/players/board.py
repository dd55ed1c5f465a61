"""The board, as the players see it."""

from collections.abc import Callable
from copy import copy

from msgspec.structs import asdict

from core.basics.dying import is_lingering
from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from core.queries.order import later_this_round
from projections.board.status import CombatantStatus, FoeMark, FoeStatus, PlayersStatus, status_of
from projections.players.disguise import disguised_state
from projections.players.sight import is_known, is_seen, masked
from projections.zones import zone_statuses


def players_board(rulebook: Rulebook, entry: int, state: State, *, everyone: bool = True) -> PlayersStatus:
    """During a hidden combatant's turn, give it the state that `turns.happenings` shows them."""
    state = disguised_state(rulebook, state)
    rows = [
        as_they_see(rulebook, state, who)
        for name, who in state.combatants.items()
        if (everyone or not who.bygone) and is_seen(state, name)
    ]
    bygones = sum(who.bygone and is_seen(state, name) for name, who in state.combatants.items())
    active = state.active if is_seen(state, state.active) else None
    order = [name for name in state.order if is_seen(state, name)]
    zones = zone_statuses(state.zones.values())
    coming = next((name for name in later_this_round(state) if is_seen(state, name)), None)
    return PlayersStatus(entry, state.fight, state.round, active, order, [], rows, bygones, zones, coming)


def as_they_see(
    rulebook: Rulebook,
    state: State,
    who: Combatant,
    status: Callable[[Rulebook, State, Combatant], CombatantStatus] = status_of,
) -> CombatantStatus | FoeStatus:
    """Of someone in sight, in a state that is in disguise."""
    if not is_known(state, who.name):
        return _foe_status(who)
    return status(rulebook, state, _with_masked_rule_state(rulebook, state, who))


def apparent_stun(stun: str) -> str:
    """The level that an onlooker would take it for."""
    return {"resisting": "none", "collapsed": "unconscious", "woken": "downed"}.get(stun, stun)


def _foe_status(who: Combatant) -> FoeStatus:
    side, bleeding = who.sheet.side or "", who.alive and who.bleed > 0
    given = (mark for mark in who.marks if mark.name not in who.traits)  # the rest are part of its sheet
    marks = [
        FoeMark(mark.name, mark.rounds or None, mark.lasting, mark.source or None, mark.stacks)
        for mark in given
    ]
    return FoeStatus(
        who.name,
        side,
        who.health,
        apparent_stun(who.stun),
        bleeding,
        who.prone,
        who.left,
        marks,
        who.bygone,
        is_lingering(who),
        who.zone or None,
        list(who.engaged),
    )


def _with_masked_rule_state(rulebook: Rulebook, state: State, who: Combatant) -> Combatant:
    """Rules make labels such as "held by Grub" from what they keep, so the hidden are taken out of that."""
    if not who.rule_state:
        return who
    who = copy(who)
    for rule in rulebook.rules:
        for kept in rule.states:
            if kept.key in who.rule_state:
                kept.change(who, **asdict(masked(state, kept.of(who))))
    return who
