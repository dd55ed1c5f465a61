"""The board: what the table sees of a state. Its fields are the keys of `status --json`."""

from collections.abc import Sequence
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from core.basics import figures
from core.basics.introductions import known_as
from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from core.hooks import CONDITIONS
from core.queries.abilities import known_by
from core.queries.actions import most_to_parry, shield_left, standing_db, standing_ob
from core.queries.order import up_next
from core.rules.attack.defence import shield_out_of_use
from core.rules.recovery.resting import mended_in_a_day
from core.rules.setup.challenges import open_challenges
from events.amounts import Amount
from events.challenges import ChallengeRecord
from events.conditions.effects import STUN_LEVELS, StunLevel
from events.conditions.health import Health
from events.conditions.marks import Mark
from events.conditions.recovery import Injury
from events.entry import Conflict
from events.setup.combatants import Armour
from events.text import counted, signed
from projections.narration.topics.marks import effects_of, ends_of
from projections.narration.wording import MOST_INJURIES
from projections.zones import ZoneStatus, zone_statuses

MOST_CONFLICTS_SHOWN = 5


class StunStatus(Struct, frozen=True):
    level: str  # the worst held, resisted or not, or "none"
    rounds: dict[StunLevel, int]
    resisted: bool
    may_resist: bool
    collapsed: bool


class InjuryStatus(Struct, frozen=True):
    penalty: int  # as it is now
    location: str
    description: str
    original: int
    treatment: str
    days_left: int | None  # of rest, if rest can heal it
    permanent: bool
    condition: str


class FoeMark(Struct, frozen=True):
    name: str
    rounds: int | None  # of its source's turns, or else its bearer's
    lasting: bool
    source: str | None
    stacks: int


class MarkStatus(FoeMark, frozen=True):
    days: int | None
    secret: bool
    effects: list[str]  # in words
    remind: str
    rolls: int
    hp: Amount
    ward: int  # what is left of it
    ends: list[str]  # in words, what ends it besides time


class AbilityStatus(Struct, frozen=True):
    name: str
    uses: int | None  # that are left, if they are counted


class CombatantStatus(Struct, frozen=True):
    name: str
    side: str
    hp: int
    max_hp: int
    health: Health
    penalty: int
    ob: int
    db: int
    activity: int
    pool: int
    bleed: int
    prone: bool
    stun: StunStatus
    injuries: list[InjuryStatus]
    weapon: str
    armour: Armour
    shield: int  # its bonus, while the shield can still be used this round
    may_parry: int  # the most OB that it could still give up in this activation
    dying: int
    left: bool
    hidden: bool
    conditions: list[str]
    marks: list[MarkStatus]  # the oldest first
    fate: int
    alias: str
    bygone: bool  # it died or left in an earlier fight, so the board folds it away
    abilities: list[AbilityStatus]  # and the spells and special weapons that its sheet lists
    ammo: int | None
    zone: str | None
    engaged: list[str]
    facing: str | None  # the zone that its shield faces
    attacks: int  # in melee, for the price of one


class WaitingShown(Struct, frozen=True):
    """A seat's request that waits for the GM, or the GM's that waits for a defence or a check."""

    id: str
    actor: str
    line: str  # a seat's; the GM's own is left out, since it may hold the die
    defenders: list[str]
    unanswered: list[str]
    has_lapsed: bool
    why_not: str
    resisting: str  # whom a line has stopped for
    text: str
    checking: list[str] = []  # who has yet to roll a check that it forces


class Status(Struct, frozen=True):
    entry: int
    fight: int
    round: int
    active: str | None
    order: list[str]
    conflicts: list[Conflict]
    combatants: list[CombatantStatus]
    bygones: int = 0  # how many are folded away
    challenges: list[ChallengeRecord] = []  # those that are open
    waiting: list[WaitingShown] = []  # it is no part of the log, so only the latest board has any
    zones: list[ZoneStatus] = []
    next: str | None = None  # whose turn, if that is known


class FoeStatus(Struct, frozen=True):
    name: str
    side: str
    health: Health
    stun: str  # the level in effect, or "none"
    bleeding: bool
    prone: bool
    left: bool
    marks: list[FoeMark]
    bygone: bool
    lingering: bool  # dying of its hits, which anyone can tell, though not how soon
    zone: str | None
    engaged: list[str]


class PlayersStatus(Struct, frozen=True):
    entry: int
    fight: int
    round: int
    active: str | None
    order: list[str]
    conflicts: list[Conflict]  # always empty, for their reasons give figures away
    combatants: list[CombatantStatus | FoeStatus]
    bygones: int = 0
    zones: list[ZoneStatus] = []
    next: str | None = None  # of those in sight, within this round


def board(
    rulebook: Rulebook, entry: int, state: State, conflicts: Sequence[Conflict] = (), *, everyone: bool = True
) -> Status:
    """Unless it is of `everyone`, what is not shown is skimped: the folded away are only counted, and later
    conflicts keep the words that they were stored with.
    """
    combatants = [
        status_of(rulebook, state, who) for who in state.combatants.values() if everyone or not who.bygone
    ]
    bygones = sum(who.bygone for who in state.combatants.values())
    shown = conflicts if everyone else conflicts[:MOST_CONFLICTS_SHOWN]
    worded = [replace(each, reason=rulebook.wording(each.cause, each.reason)) for each in shown]
    worded += conflicts[len(shown) :]
    turn = state.fight, state.round, state.active or None, list(state.order)
    zones = zone_statuses(state.zones.values())
    challenges = open_challenges(state)
    return Status(entry, *turn, worded, combatants, bygones, challenges, zones=zones, next=up_next(state))


def status_of(rulebook: Rulebook, state: State, who: Combatant) -> CombatantStatus:
    further = (label for hook in rulebook.hooks(CONDITIONS, state) for label in hook(state, who))
    return CombatantStatus(
        name=who.name,
        side=who.sheet.side or "",
        hp=who.hp,
        max_hp=who.figures.max_hp,
        health=who.health,
        penalty=figures.standing_penalty(state, who),
        ob=standing_ob(rulebook, state, who),
        db=standing_db(rulebook, state, who),
        activity=who.activity,
        pool=who.pool,
        bleed=who.bleed,
        prone=who.prone,
        stun=stun_of(who),
        injuries=injuries_of(state, who),
        weapon=who.weapon,
        armour=who.figures.armour,
        shield=shield_left(rulebook, state, who),
        may_parry=most_to_parry(rulebook, state, who),
        dying=who.dying,
        left=who.left,
        hidden=bool(who.sheet.hidden),
        conditions=[*_conditions(state, who), *further] if who.alive else [],
        marks=[_mark(mark) for mark in who.marks],
        fate=who.sheet.fate or 0,
        alias=known_as(who) if known_as(who) != who.name else who.sheet.alias or "",
        bygone=who.bygone,
        abilities=[AbilityStatus(what.name, uses) for what, uses in known_by(state, who)]
        if who.sheet.knows
        else [],
        ammo=who.sheet.ammo,
        zone=who.zone or None,
        engaged=list(who.engaged),
        facing=_facing(state, who) or None,
        attacks=who.sheet.attacks or 1,
    )


def brief_status(rulebook: Rulebook, state: State, who: Combatant) -> CombatantStatus:
    """For a board that is drawn at every step. Of many injuries, all but the latest count as one."""
    if len(who.injuries) <= MOST_INJURIES:
        return status_of(rulebook, state, who)
    older, who = who.injuries[: 1 - MOST_INJURIES], copy(who)
    penalty = sum(figures.injury_penalty(each) for each in older if not each.permanent)
    summed = Injury(original=penalty, untreated=penalty, location=f"{len(older)} older injuries")
    who.injuries = (summed, *who.injuries[len(older) :])
    status = status_of(rulebook, state, who)
    status.injuries[0] = replace(status.injuries[0], treatment="in all", days_left=None)
    return status


def _mark(mark: Mark) -> MarkStatus:
    return MarkStatus(
        mark.name,
        mark.rounds or None,
        mark.lasting,
        mark.source or None,
        mark.stacks,
        mark.days or None,
        mark.secret,
        effects_of(mark),
        mark.remind,
        mark.on_every_roll,
        mark.hp_a_turn,
        mark.ward,
        ends_of(mark),
    )


def stun_of(who: Combatant) -> StunStatus:
    return StunStatus(
        level="unconscious" if who.collapsed else who.worst_counted or "none",
        rounds={level: who.stun_rounds[level] for level in STUN_LEVELS[::-1] if level in who.stun_rounds},
        resisted=who.stun in ("resisting", "woken"),
        may_resist=who.offer is not None,
        collapsed=who.collapsed,
    )


def days_to_heal(state: State, who: Combatant, injury: Injury) -> int | None:
    a_day = mended_in_a_day(state, who)
    return -(-injury.untreated // a_day) if a_day and not (injury.severed or injury.permanent) else None


def injuries_of(state: State, who: Combatant) -> list[InjuryStatus]:
    return [_injury(state, who, injury) for injury in who.injuries]


def _injury(state: State, who: Combatant, injury: Injury) -> InjuryStatus:
    labels = {
        "lost limb": injury.severed,
        "permanent": injury.permanent,
        "sealed": injury.sealed,
        "infected": injury.infected,
        "treated": injury.relief,
    }
    return InjuryStatus(
        penalty=-figures.injury_penalty(injury),
        location=injury.location,
        description=injury.description,
        original=-injury.original,
        treatment=", ".join(label for label, holds in labels.items() if holds) or "untreated",
        days_left=days_to_heal(state, who, injury),
        permanent=injury.permanent,
        condition=injury.condition,
    )


def _facing(state: State, who: Combatant) -> str:
    """Only while it can still hold the shield up."""
    return "" if who.facing and shield_out_of_use(state, who) else who.facing


def _shield_text(state: State, who: Combatant) -> str:
    """Against missiles it serves all round, and any other use is its last."""
    if who.shield_use != "arc" or shield_out_of_use(state, who):
        return "shield spent"
    return f"shield faces {who.facing}" if who.facing else "shield up against missiles"


def _conditions(state: State, who: Combatant) -> list[str]:
    labels = {
        f"gave up {who.given_up} OB": who.given_up,
        f"{signed(who.opening.ob if who.opening else 0)} next attack": who.opening,
        f"{who.weapon} empty": who.weapon in who.empty,
        f"busy: {who.task and who.task.what}, {who.owed} to pay": who.task,
        f"readied: {who.readied}": who.readied,
        "may counter-attack": who.counter,
        f"{counted(who.moves, 'move')} to choose": who.moves,
        "delaying": who.delayed,
        "has another turn to come": who.sheet.turns and state.order.count(who.name) > max(1, who.activated),
        "charged": who.charged,
        "disoriented": who.disoriented,
        _shield_text(state, who) if who.shield_use else "": who.shield_use,
    }
    timed = [f"{timed.name} {signed(timed.rolls)} ({counted(timed.rounds, 'turn')})" for timed in who.timed]
    return timed + [label for label, holds in labels.items() if holds]
