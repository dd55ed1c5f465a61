"""The sentences for hit points, stun, timed penalties and injuries."""

from msgspec.structs import replace

from core.basics.figures import injury_name, injury_penalty
from core.engine.state import State
from core.rules.recovery.healing import relief_from
from events.combat.turns import RoundBegan
from events.conditions import health, recovery, stun
from events.setup.combatants import WoundsCarried
from events.text import counted, listed, number, signed, with_article
from projections.narration.context import Context

STUN_STATES: dict[str, str] = {
    "none": "is no longer stunned",
    "resisting": "sets the stun aside",
    "must-parry": "must parry",
    "stunned": "is stunned",
    "no-parry": "is stunned and can't parry",
    "downed": "is downed",
    "unconscious": "is unconscious",
    "collapsed": "collapses",
    "woken": "wakes",
}


def health_words(event: health.HealthChanged) -> str:
    penalty = health.USUAL_PENALTY.get(event.health) if event.penalty is None else event.penalty
    return f"{event.health} ({signed(penalty)})" if penalty else event.health


def damage(event: health.DamageTaken) -> str:
    cause = "" if event.cause in ("", "attack") else f" ({event.cause})"
    return f"{event.name} {number(event.hp + event.amount)} → {number(event.hp)}{cause}."


def healed(event: health.Healed) -> str:
    if not event.amount:
        return f"{event.name} stays at {number(event.hp)} hit points."
    return f"{event.name} {number(event.hp - event.amount)} → {number(event.hp)} (healing)."


def bleeding(event: health.BleedingChanged) -> str:
    return f"{event.name} bleeds {event.bleed} a round." if event.bleed else f"{event.name} stops bleeding."


def dying(event: health.DyingChanged, context: Context) -> str:
    if event.line and not event.of_a_critical:
        rounds = counted(event.rounds, "round")
        return f"{event.name} is dying, and dies in {rounds} unless healed to {number(event.line)} or more."
    if event.rounds:
        return f"{event.name} dies in {counted(event.rounds, 'round')}."
    return "" if context.is_dead(event.name) else f"{event.name} is no longer dying."


def carried(event: WoundsCarried) -> str:
    wounds = event.carried
    parts = {
        f"{counted(wounds.lost, 'hit point')} down": wounds.lost,
        f"bleeding {wounds.bleed} a round": wounds.bleed,
        f"with {counted(len(wounds.injuries), 'injury', 'injuries')}": wounds.injuries,
        f"dying in {counted(wounds.dying, 'round')}": wounds.dying,
    }
    hurt = listed(part for part, holds in parts.items() if holds)
    marks = f"{event.name} has {listed(mark.name for mark in wounds.marks)}." if wounds.marks else ""
    return f"{event.name} arrives {hurt}. {marks}".rstrip() if hurt else marks


def stun_changed(event: stun.StunChanged) -> str:
    if event.state == "none" and event.was in ("unconscious", "collapsed"):
        return f"{event.name} comes round."
    if event.state == "none" and event.was == "woken":
        return f"{event.name}'s collapse is over."
    return f"{event.name} {STUN_STATES[event.state]}."


def penalty_imposed(event: health.PenaltyImposed, context: Context) -> str:
    return f"{event.name} is {event.cause}: {signed(-event.amount)} for {_turns(event, context)}."


def _turns(event: health.PenaltyImposed, context: Context) -> str:
    """The stored count includes a turn that was already under way."""
    turns = counted(event.rounds, "turn")
    if event.rounds == 1 or context.after(event).every(RoundBegan):
        return turns
    if not context.state:
        return f"{turns}, counting any under way"
    return (
        f"the rest of this turn and {event.rounds - 1} more" if context.state.active == event.name else turns
    )


def injured(event: recovery.Injured) -> str:
    injury = event.injury
    where = f" ({injury.location})" if injury.location else ""
    what = f"loses a limb{where}" if injury.severed else f"takes {with_article(injury_name(injury))}"
    return f"{event.name} {what}: {signed(-injury.original)}."


def injury_changed(event: recovery.InjuryChanged, context: Context) -> str:
    injury = event.injury
    if not (injury.untreated or injury.severed):  # the next event says that it is gone
        return ""
    penalty = signed(-injury_penalty(injury)) if injury.untreated else "no penalty"
    return f"{event.name}'s {injury_name(injury)} {_what_became_of_it(event, context)}: {penalty}."


def _what_became_of_it(event: recovery.InjuryChanged, context: Context) -> str:
    injury = event.injury
    match event.how:
        case "named":
            return f"applies {injury.condition}"
        case "rested" if injury.severed:
            return "loses the relief of first aid"
        case "rested":
            return "will never fully heal" if injury.permanent else "mends"
        case "treated" if not _is_eased(injury, context):
            return "is no better"
    return f"is {event.how}"


def _is_eased(injury: recovery.Injury, context: Context) -> bool:
    aids = context.every(recovery.AidGiven)
    gained = relief_from(context.state or State(), aids[0].sum) if aids else injury.relief
    return injury_penalty(injury) < injury_penalty(replace(injury, relief=injury.relief - gained))
