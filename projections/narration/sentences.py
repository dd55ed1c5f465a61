"""Each event as a sentence for the GM."""

from collections.abc import Callable
from typing import Any

from core.basics.figures import ob_terms, total
from core.basics.weapons import in_hand
from core.engine.book import Rulebook
from events.base import Advised, Event, Overridden, RollEvent
from events.challenges import Challenged, ChallengeRuled
from events.combat import abilities, activity, attacks, checks, criticals, defence, turns
from events.conditions import health, marks, recovery, stun
from events.setup import combatants, encounters, equipment, field, rolling, settings
from events.text import a_few, counted, number, sentence, signed
from projections.narration.context import NO_CONTEXT, Context
from projections.narration.topics import abilities as of_abilities
from projections.narration.topics import attacks as of_attacks
from projections.narration.topics import challenges as of_challenges
from projections.narration.topics import conditions as of_conditions
from projections.narration.topics import encounters as of_encounters
from projections.narration.topics import field as of_the_field
from projections.narration.topics import marks as of_marks
from projections.narration.topics import turns as of_turns
from projections.narration.topics.attacks import attack_result as attack_result
from projections.narration.topics.conditions import STUN_STATES as STUN_STATES
from projections.narration.wording import arithmetic, sheet_in_words


def tell(rulebook: Rulebook, event: Event, context: Context = NO_CONTEXT) -> str:
    if plain := SENTENCES.get(type(event)):
        return plain(event)
    if in_context := CONTEXT_SENTENCES.get(type(event)):
        return in_context(event, context)
    if isinstance(event, checks.SkillChecked):
        return RULEBOOK_SENTENCES[type(event)](rulebook, event) + of_turns.earlier_orientation(event, context)
    if isinstance(event, turns.InitiativeRolled):
        return RULEBOOK_SENTENCES[type(event)](rulebook, event) + of_turns.shared_with(event, context)
    if isinstance(event, attacks.AttackResolved):
        return of_attacks.attack(rulebook, event, of_abilities.spell_of(event, context))
    if with_rules := RULEBOOK_SENTENCES.get(type(event)):
        return with_rules(rulebook, event)
    if isinstance(event, RollEvent):
        return f"{event.name} rolls {_against(rulebook, event)}. {event.tell()}"
    return event.tell()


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


def _added(event: combatants.CombatantAdded, context: Context) -> str:
    figures, (first, *rest) = event.figures, context.every(combatants.CombatantAdded) or [event]
    names = [each.name for each in rest]
    if (
        event.name in names
        and not context.every(rolling.DiceRolled)
        and all(each.figures == first.figures for each in rest)
    ):
        return f"{a_few(names)} {'are' if names[1:] else 'is'} the same." if event.name == names[0] else ""
    armour = "" if figures.armour == "none" else f", {figures.armour} armour"
    shield = f", shield {event.sheet.shield}" if event.sheet.shield else ""
    return (
        f"{event.name}: {figures.max_hp} hit points, {_offensive_bonuses(event, context)}, "
        f"DB {number(figures.db)}, {event.weapon}{armour}{shield}."
    )


def _offensive_bonuses(event: combatants.CombatantAdded, context: Context) -> str:
    """For the weapon in hand, and in brackets for one of the other kind."""
    state, who = context.state, context.combatant(event.name)
    if not (state and who):  # the table's weapons and options are not known
        return f"base OB {number(event.figures.melee_ob)} melee and {number(event.figures.ranged_ob)} ranged"
    kind: equipment.AttackKind = "ranged" if in_hand(state, who).attack == "melee" else "melee"
    other = total(ob_terms(state, who, equipment.Weapon("", attack=kind)))
    return f"OB {number(total(ob_terms(state, who)))} ({kind} {number(other)})"


def _edited(event: combatants.SheetEdited) -> str:
    if event.changes == combatants.Sheet(hidden=False) and not event.removed:
        return f"{event.name} is in the players' view."
    changes = [*sheet_in_words(event.changes), *(f"no {key}" for key in event.removed)]
    return f"{event.name}'s sheet changes: {', '.join(changes)}."


def _figures_changed(event: combatants.FiguresChanged) -> str:
    figures = event.figures
    return (
        f"{event.name} now has {number(event.hp)}/{figures.max_hp} hit points, DB {number(figures.db)}, "
        f"and a base OB of {number(figures.melee_ob)} melee and {number(figures.ranged_ob)} ranged."
    )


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
    extras += f", skill {weapon.skill}" if weapon.skill else ""
    extras += ", magic" * weapon.magic + ", reach" * weapon.reach
    extras += f"; {of_marks.inflicting(weapon)}" if weapon.inflicts else ""
    return (
        f"Weapon {weapon.name}: {counted(weapon.hands, 'hand')}, {weapon.attack}, {weapon.critical}{extras}."
    )


# These need the rulebook, for the names of their terms or the words for their cause.
RULEBOOK_SENTENCES: dict[type[Event], Callable[[Rulebook, Any], str]] = {
    Advised: lambda r, e: r.wording(e.cause, e.text),
    Overridden: lambda r, e: f"Forced: {r.wording(e.cause, e.refusal)}",
    attacks.AttackResolved: of_attacks.attack,
    attacks.ZoneAttacked: lambda r, e: (
        f"{e.name} attacks all in {e.zone} with {e.weapon}: {arithmetic(r, e.sum)}."
    ),
    checks.SkillChecked: lambda r, e: _rolled(r, e, f"rolls {e.what}", against=e.degree is None),
    checks.CheckForced: lambda r, e: _rolled(r, e, f"rolls {e.what} {of_marks.purpose_of(e)}"),
    defence.Reacted: lambda r, e: _rolled(r, e, f"tries to {e.reaction}", against=False),
    recovery.AidGiven: lambda r, e: _rolled(r, e, f"gives {e.target} first aid"),
    recovery.RecoveryChecked: lambda r, e: _rolled(r, e, f"rolls to recover from injury {e.number}"),
    stun.ResistanceChecked: lambda r, e: _rolled(r, e, "tries to resist"),
    turns.InitiativeRolled: lambda r, e: f"{e.name}'s initiative: {arithmetic(r, e.sum)}.",
}
# These are true only if they allow for the rest of their step, or for the state of the fight.
CONTEXT_SENTENCES: dict[type[Event], Callable[[Any, Context], str]] = {
    abilities.AbilityDefined: of_abilities.defined,
    attacks.HarmDeferred: of_attacks.deferred,
    attacks.HarmLanded: of_attacks.landed,
    combatants.CombatantAdded: _added,
    combatants.Retired: of_encounters.retired,
    criticals.MovesChanged: of_attacks.moves,
    field.ZoneLaid: of_the_field.laid,
    field.ZoneRemoved: of_the_field.removed,
    health.DyingChanged: of_conditions.dying,
    health.PenaltyImposed: of_conditions.penalty_imposed,
    marks.MarkPlaced: of_marks.placed,
    recovery.InjuryChanged: of_conditions.injury_changed,
    turns.Joined: of_turns.joined,
    turns.Left: of_turns.left,
    turns.OrderSet: of_turns.order_set,
    turns.RoundBegan: of_turns.round_began,
}
SENTENCES: dict[type[Event], Callable[[Any], str]] = {
    # Bookkeeping, which the table need not hear of.
    **dict.fromkeys(
        (defence.CounterEnded, health.PenaltiesTicked, marks.MarkCounted, marks.Met, stun.OfferClosed),
        lambda e: "",
    ),
    abilities.AbilityFailed: lambda e: f"{e.name}'s {e.ability} fails.",
    abilities.AbilityUsed: of_abilities.used,
    activity.AmmoSpent: lambda e: f"{e.name} has {counted(e.left, 'shot')} left.",
    activity.ActionReadied: lambda e: sentence(f"{e.name} readies an action: {e.trigger}"),
    activity.ActivitySpent: lambda e: f"{e.name} spends {e.amount} activity ({e.what}).",
    activity.FootingChanged: lambda e: f"{e.name} {'is prone' if e.prone else 'is standing'}.",
    activity.Interrupted: lambda e: f"{e.name} interrupts {e.target}.",
    activity.TaskBegun: lambda e: f"{e.name} begins an action of {e.task.cost} activity ({e.task.what}).",
    activity.TaskEnded: _task_ended,
    activity.TaskPaid: lambda e: f"{e.name} pays {e.amount} ({e.what}), with {e.owed} to go.",
    activity.WeaponEmptied: lambda e: f"{e.name}'s {e.weapon} is now empty.",
    activity.WeaponLoaded: lambda e: f"{e.name} loads the {e.weapon}.",
    activity.WeaponWielded: lambda e: f"{e.name} now fights with: {e.weapon}.",
    attacks.FinishingBlowStruck: lambda e: f"{e.name} strikes {e.target} a finishing blow.",
    attacks.KnockedBack: lambda e: f"{e.name} is knocked back.",
    checks.Disoriented: lambda e: f"{e.name} has no actions this round.",
    checks.InitiativeLost: lambda e: f"{e.name}'s initiative is at −{e.amount} for the next round.",
    combatants.FiguresChanged: _figures_changed,
    combatants.Renamed: lambda e: f"{e.name} is now called {e.new}.",
    combatants.SheetEdited: _edited,
    combatants.WoundsCarried: of_conditions.carried,
    criticals.BonusChanged: lambda e: f"{e.name}'s next attack has {signed(e.bonus)}." if e.bonus else "",
    criticals.CriticalScored: of_attacks.critical,
    defence.Charged: lambda e: f"{e.name} charges.",
    defence.CounterEarned: lambda e: f"{e.name} may counter-attack {e.target} for free.",
    defence.ParryAllocated: lambda e: f"{e.name} gives up {e.given_up} OB for a parry pool of {e.pool}.",
    defence.PoolChanged: lambda e: f"{e.name}'s pool is {e.pool} ({e.cause}).",
    defence.PoolSpent: lambda e: f"{e.name} spends {e.amount} pool.",
    defence.ShieldUsed: lambda e: f"{e.name} uses the shield.",
    field.Disengaged: lambda e: f"{e.name} moves off.",
    field.Moved: of_the_field.moved,
    field.Placed: of_the_field.placed,
    health.BleedingChanged: of_conditions.bleeding,
    health.DamageTaken: of_conditions.damage,
    health.FateSpent: lambda e: f"{e.name} spends a Fate point ({e.left} left), and lives at 0 hit points.",
    health.Healed: of_conditions.healed,
    health.HealthChanged: lambda e: f"{e.name} is {of_conditions.health_words(e)}.",
    health.PenaltyEnded: lambda e: f"{e.name} is no longer {e.cause}.",
    marks.EffectSkipped: of_marks.skipped,
    marks.MarkActed: of_marks.acted,
    marks.MarkEnded: of_marks.ended,
    marks.MarkUnstacked: of_marks.unstacked,
    marks.PresetDefined: of_marks.preset_defined,
    marks.Reminded: of_marks.reminded,
    marks.WardStruck: of_marks.ward_struck,
    rolling.DiceRolled: of_marks.dice_rolled,
    encounters.CombatantPrepared: of_encounters.prepared,
    encounters.EncounterDiscarded: of_encounters.discarded,
    equipment.TableLoaded: _table_loaded,
    equipment.WeaponDefined: _weapon_defined,
    Challenged: of_challenges.challenged,
    ChallengeRuled: of_challenges.ruled,
    settings.Noted: lambda e: f"Note: {e.text}",
    settings.OptionSet: lambda e: f"Option {e.key} is {e.value or 'back to its default'}.",
    recovery.Injured: of_conditions.injured,
    recovery.InjuryHealed: lambda e: f"{e.name}'s {e.location + ' ' if e.location else ''}injury is gone.",
    recovery.Rested: lambda e: f"{e.name} rests for {counted(e.days, 'day')} ({e.place}).",
    stun.OfferOpened: lambda e: f"{e.name} may resist.",
    stun.StunApplied: lambda e: f"{e.name} takes {counted(e.rounds, 'round')} of {e.level}.",
    stun.StunChanged: of_conditions.stun_changed,
    stun.StunCleared: lambda e: f"{e.name}'s stun is cleared.",
    stun.StunTicked: lambda e: f"A round of {e.name}'s stun passes ({e.level}).",
    turns.ActivationBegan: lambda e: f"{e.name}'s turn.",
    turns.ActivationDelayed: lambda e: f"{e.name} waits until {f'after {e.after}' if e.after else 'last'}.",
    turns.ActivationResumed: lambda e: f"{e.name}'s turn goes on.",
    turns.FightEnded: lambda e: "The fight ends.",
    turns.FightStarted: of_turns.fight_started,
    turns.LaterTurnBegan: lambda e: f"{e.name} has another turn.",
}
