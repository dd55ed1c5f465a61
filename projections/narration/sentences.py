"""Each event as a sentence for the GM."""

from collections.abc import Callable
from typing import Any

from msgspec import to_builtins

from core.basics.figures import injury_name, injury_penalty
from core.engine.book import Rulebook
from core.machines.health import HEALTH_PENALTY
from events.base import Advised, Event, Overridden, RollEvent
from events.combat import activity, attacks, checks, criticals, defence, turns
from events.conditions import health, recovery, stun
from events.setup import combatants, equipment, settings
from events.text import counted, number, sentence, signed
from projections.narration.wording import arithmetic, terms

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


def tell(rulebook: Rulebook, event: Event) -> str:
    if plain := SENTENCES.get(type(event)):
        return plain(event)
    if with_rules := RULEBOOK_SENTENCES.get(type(event)):
        return with_rules(rulebook, event)
    if isinstance(event, RollEvent):
        return f"{event.name} rolls {_against(rulebook, event)}. {event.tell()}"
    return event.tell()


def health_words(level: health.Health) -> str:
    penalty = HEALTH_PENALTY[level]
    return f"{level} ({signed(penalty)})" if penalty and level != "dead" else level


def attack_result(event: attacks.AttackResolved) -> str:
    if event.result == "hit":
        return f"hit for {event.damage}"
    return "near miss" if event.result == "partial" else event.result


def _attack(rulebook: Rulebook, event: attacks.AttackResolved) -> str:
    plain = [term.rule for term in event.damage_terms] in ([], ["margin"])
    working = "" if plain else f" ({terms(rulebook, event.damage_terms).removeprefix('+')})"
    result = attack_result(event).capitalize()
    return f"{event.name} attacks {event.target}: {arithmetic(rulebook, event.sum)}. {result}{working}."


def _critical(event: criticals.CriticalScored) -> str:
    name = f"{event.severity} {event.critical} critical"
    if event.face is None:
        return f"{name}."
    prose = event.effects.text if event.effects else ""
    return sentence(f"{name}, rolled {event.face}{': ' if prose else ''}{prose}")


def _against(rulebook: Rulebook, event: RollEvent) -> str:
    return arithmetic(rulebook, event.sum) + (
        "" if event.sum.needed is None else f" against {event.sum.needed}"
    )


def verdict(event: RollEvent) -> str:
    """How a roll came out, in a word or two."""
    match event:
        case attacks.AttackResolved():
            return attack_result(event)
        case checks.SkillChecked(degree=degree) if degree:
            return degree
        case stun.ResistanceChecked():
            return "resisted" if event.sum.succeeded else "failed"
        case defence.Reacted():
            return f"{signed(event.gain)} DB" if event.gain else "no help"
    if event.sum.needed is None:
        return number(event.sum.total)
    return "success" if event.sum.succeeded else "failure"


def _rolled(rulebook: Rulebook, event: RollEvent, what: str, *, against: bool = True) -> str:
    working, result = (
        _against(rulebook, event) if against else arithmetic(rulebook, event.sum),
        verdict(event),
    )
    return f"{event.name} {what}: {working}. {result[:1].upper()}{result[1:]}."


def _added(event: combatants.CombatantAdded) -> str:
    figures = event.figures
    armour = "" if figures.armour == "none" else f", {figures.armour} armour"
    shield = f", shield {event.sheet.shield}" if event.sheet.shield else ""
    return (
        f"{event.name}: {figures.max_hp} hit points, OB {number(figures.melee_ob)} "
        f"(ranged {number(figures.ranged_ob)}), DB {number(figures.db)}, {event.weapon}{armour}{shield}."
    )


def _edited(event: combatants.SheetEdited) -> str:
    changes = ", ".join(
        f"{key.replace('_', '-')} {value}" for key, value in to_builtins(event.changes).items()
    )
    return f"{event.name}'s sheet changes: {changes.replace('True', 'on').replace('False', 'off')}."


def _damage(event: health.DamageTaken) -> str:
    cause = "" if event.cause in ("", "attack") else f" ({event.cause})"
    return f"{event.name} {number(event.hp + event.amount)} → {number(event.hp)}{cause}."


def _stun_changed(event: stun.StunChanged) -> str:
    if event.state == "none" and event.was in ("collapsed", "woken"):
        return f"{event.name} comes round."
    return f"{event.name} {STUN_STATES[event.state]}."


def _injured(event: recovery.Injured) -> str:
    injury = event.injury
    what = f"loses a limb ({injury.location})" if injury.severed else f"takes {_an(injury_name(injury))}"
    return f"{event.name} {what}: {signed(-injury.original)}."


def _an(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def _injury_changed(event: recovery.InjuryChanged) -> str:
    injury = event.injury
    if not injury.untreated:  # the next event says that it is gone
        return ""
    how = {"named": f"applies {injury.condition}", "rested": "mends"}.get(event.how, f"is {event.how}")
    lasting = ", for good" if injury.permanent and event.how == "rested" else ""
    return f"{event.name}'s {injury_name(injury)} {how}: {signed(-injury_penalty(injury))}{lasting}."


def _task_ended(event: activity.TaskEnded) -> str:
    refund = f", and gets {event.refund} activity back" if event.refund else ""
    how = {"done": "finishes", "abandoned": "abandons", "cancelled": "has to give up"}[event.how]
    return f"{event.name} {how} the action ({event.what}){refund}."


def _table_loaded(event: equipment.TableLoaded) -> str:
    if isinstance(event.table, equipment.AttackTable):
        return f"The {event.table.weapon} now attacks by a table of {counted(len(event.table.rows), 'row')}."
    return f"The {event.table.critical} critical table now has {counted(len(event.table.rows), 'result')}."


def _weapon_defined(event: equipment.WeaponDefined) -> str:
    weapon = event.weapon
    notes = {"bonus": weapon.bonus, "load": weapon.load, "fumbles at": weapon.fumble}
    extras = "".join(f", {note} {number(value)}" for note, value in notes.items() if value)
    return (
        f"Weapon {weapon.name}: {counted(weapon.hands, 'hand')}, {weapon.attack}, {weapon.critical}{extras}."
    )


def _bleeding(event: health.BleedingChanged) -> str:
    return f"{event.name} bleeds {event.bleed} a round." if event.bleed else f"{event.name} stops bleeding."


def _dying(event: health.DyingChanged) -> str:
    return f"{event.name} dies in {counted(event.rounds, 'round')}." if event.rounds else ""


def _moves(event: criticals.MovesChanged) -> str:
    offer = f"{event.name} has {counted(event.moves, 'move')} to `choose`: damage, hinder or shed."
    return offer if event.moves else ""


# These need the rulebook, for the names of their terms or the words for their cause.
RULEBOOK_SENTENCES: dict[type[Event], Callable[[Rulebook, Any], str]] = {
    Advised: lambda r, e: r.wording(e.cause, e.text),
    Overridden: lambda r, e: f"Forced: {r.wording(e.cause, e.refusal)}",
    attacks.AttackResolved: _attack,
    checks.SkillChecked: lambda r, e: _rolled(r, e, f"rolls {e.what}", against=e.degree is None),
    defence.Reacted: lambda r, e: _rolled(r, e, f"tries to {e.reaction}", against=False),
    recovery.AidGiven: lambda r, e: _rolled(r, e, f"gives {e.target} first aid"),
    recovery.RecoveryChecked: lambda r, e: _rolled(r, e, f"rolls to recover from injury {e.number}"),
    stun.ResistanceChecked: lambda r, e: _rolled(r, e, "tries to resist"),
    turns.InitiativeRolled: lambda r, e: f"{e.name}'s initiative: {arithmetic(r, e.sum)}.",
}
SENTENCES: dict[type[Event], Callable[[Any], str]] = {
    # Bookkeeping, which the table need not hear of.
    **dict.fromkeys((defence.CounterEnded, health.PenaltiesTicked, stun.OfferClosed), lambda e: ""),
    activity.ActionReadied: lambda e: sentence(f"{e.name} readies an action: {e.trigger}"),
    activity.ActivitySpent: lambda e: f"{e.name} spends {e.amount} activity ({e.what}).",
    activity.FootingChanged: lambda e: f"{e.name} {'is prone' if e.prone else 'is standing'}.",
    activity.Interrupted: lambda e: f"{e.name} interrupts {e.target}.",
    activity.TaskBegun: lambda e: f"{e.name} begins an action of {e.task.cost} activity ({e.task.what}).",
    activity.TaskEnded: _task_ended,
    activity.TaskPaid: lambda e: f"{e.name} pays {e.amount} ({e.what}), with {e.owed} to go.",
    activity.WeaponEmptied: lambda e: f"{e.name}'s {e.weapon} is empty.",
    activity.WeaponLoaded: lambda e: f"{e.name}'s {e.weapon} is loaded.",
    activity.WeaponWielded: lambda e: f"{e.name} now fights with: {e.weapon}.",
    attacks.FinishingBlowStruck: lambda e: f"{e.name} strikes {e.target} a finishing blow.",
    attacks.HarmDeferred: lambda e: "It lands at the end of the round.",
    attacks.HarmLanded: lambda e: f"{e.attacker}'s attack on {e.name} lands.",
    attacks.KnockedBack: lambda e: f"{e.name} is knocked back.",
    checks.Disoriented: lambda e: f"{e.name} has no actions this round.",
    checks.InitiativeLost: lambda e: f"{e.name} loses {e.amount} initiative for the next round.",
    combatants.CombatantAdded: _added,
    combatants.SheetEdited: _edited,
    combatants.WoundsCarried: lambda e: f"{e.name} arrives {e.carried.lost} hit points down.",
    criticals.BonusChanged: lambda e: f"{e.name}'s next attack has {signed(e.bonus)}." if e.bonus else "",
    criticals.CriticalScored: _critical,
    criticals.MovesChanged: _moves,
    defence.Charged: lambda e: f"{e.name} charges.",
    defence.CounterEarned: lambda e: f"{e.name} may counter-attack {e.target} for free.",
    defence.ParryAllocated: lambda e: f"{e.name} gives up {e.given_up} OB for a parry pool of {e.pool}.",
    defence.PoolChanged: lambda e: f"{e.name}'s pool is {e.pool} ({e.cause}).",
    defence.PoolSpent: lambda e: f"{e.name} spends {e.amount} pool.",
    defence.ShieldUsed: lambda e: f"{e.name} uses the shield.",
    health.BleedingChanged: _bleeding,
    health.DamageTaken: _damage,
    health.DyingChanged: _dying,
    health.Healed: lambda e: f"{e.name} {number(e.hp - e.amount)} → {number(e.hp)} (healed).",
    health.HealthChanged: lambda e: f"{e.name} is {health_words(e.health)}.",
    health.PenaltyEnded: lambda e: f"{e.name} is no longer {e.cause}.",
    health.PenaltyImposed: lambda e: (
        f"{e.name} is {e.cause}: {signed(-e.amount)} for {counted(e.rounds, 'turn')}."
    ),
    equipment.TableLoaded: _table_loaded,
    equipment.WeaponDefined: _weapon_defined,
    settings.Noted: lambda e: f"Note: {e.text}",
    settings.OptionSet: lambda e: f"Option {e.key} is {e.value}.",
    recovery.Injured: _injured,
    recovery.InjuryChanged: _injury_changed,
    recovery.InjuryHealed: lambda e: f"{e.name}'s {e.location + ' ' if e.location else ''}injury is gone.",
    recovery.Rested: lambda e: f"{e.name} rests for {counted(e.days, 'day')} ({e.place}).",
    stun.OfferOpened: lambda e: f"{e.name} may resist.",
    stun.StunApplied: lambda e: f"{e.name} takes {counted(e.rounds, 'round')} of {e.level}.",
    stun.StunChanged: _stun_changed,
    stun.StunCleared: lambda e: f"{e.name}'s stun is cleared.",
    stun.StunTicked: lambda e: f"A round of {e.name}'s stun passes ({e.level}).",
    turns.ActivationBegan: lambda e: f"{e.name}'s turn.",
    turns.FightEnded: lambda e: "The fight ends.",
    turns.FightStarted: lambda e: "The fight begins." if e.fight == 1 else f"Fight {e.fight} begins.",
    turns.Joined: lambda e: f"{e.name} joins the order.",
    turns.Left: lambda e: f"{e.name} leaves the fight.",
    turns.OrderSet: lambda e: f"Order: {', '.join(e.order)}.",
    turns.RoundBegan: lambda e: f"Round {e.round}.",
}
