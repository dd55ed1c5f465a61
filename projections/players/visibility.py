"""Who is told of each of the base rules' events, and what the players notice of the rest."""

from collections.abc import Callable
from typing import Any

from events.base import Advised, Event, Overridden, Visibility
from events.challenges import Challenged, ChallengeRuled
from events.combat import abilities, activity, attacks, checks, criticals, defence, turns
from events.conditions import health, marks, recovery, stun
from events.setup import combatants, encounters, equipment, field, rolling, settings
from projections.narration.topics.marks import marked

_EVERYONE = (
    *(activity.FootingChanged, activity.Interrupted, activity.WeaponWielded),
    *(attacks.FinishingBlowStruck, attacks.KnockedBack),
    *(turns.ActivationBegan, turns.FightEnded, turns.FightStarted, turns.Left, turns.RoundBegan),
    *(turns.ActivationDelayed, turns.ActivationResumed, combatants.Renamed, marks.MarkEnded),
    *(combatants.Retired, marks.MarkUnstacked, turns.LaterTurnBegan),
    *(field.Moved, field.Placed, field.ZoneLaid, field.ZoneRemoved),  # as far as `players.field` lets them
)
_PARTY = (
    *(activity.ActionReadied, activity.ActivitySpent, activity.WeaponEmptied, activity.WeaponLoaded),
    *(activity.TaskBegun, activity.TaskEnded, activity.TaskPaid),
    *(abilities.AbilityFailed, abilities.AbilityUsed, activity.AmmoSpent, checks.CheckForced),
    *(attacks.AttackResolved, attacks.HarmLanded, attacks.ZoneAttacked),
    *(checks.Disoriented, checks.InitiativeLost, checks.SkillChecked),
    *(combatants.CombatantAdded, combatants.SheetEdited, combatants.WoundsCarried),
    combatants.FiguresChanged,
    *(criticals.BonusChanged, criticals.CriticalScored, criticals.MovesChanged),
    *(defence.Charged, defence.CounterEarned, defence.CounterEnded, defence.Reacted, defence.ShieldUsed),
    *(defence.ParryAllocated, defence.PoolChanged, defence.PoolSpent),
    *(health.BleedingChanged, health.DamageTaken, health.DyingChanged, health.Healed, health.HealthChanged),
    *(health.PenaltiesTicked, health.PenaltyEnded, health.PenaltyImposed),
    *(health.FateSpent, rolling.DiceRolled),
    *(
        marks.EffectSkipped,
        marks.MarkActed,
        marks.MarkCounted,
        marks.MarkPlaced,
        marks.Reminded,
        marks.WardStruck,
    ),
    *(recovery.AidGiven, recovery.RecoveryChecked, recovery.Rested),
    *(recovery.Injured, recovery.InjuryChanged, recovery.InjuryHealed),
    *(stun.OfferClosed, stun.OfferOpened, stun.ResistanceChecked),
    *(stun.StunApplied, stun.StunChanged, stun.StunCleared, stun.StunTicked),
    *(turns.InitiativeRolled, turns.Joined),
    *(Challenged, ChallengeRuled),
)
_GM = (
    *(Advised, Overridden, attacks.HarmDeferred, marks.PresetDefined, turns.OrderSet),
    *(equipment.TableLoaded, equipment.WeaponDefined, settings.Noted, settings.OptionSet),
    *(encounters.CombatantPrepared, encounters.EncounterDiscarded, abilities.AbilityDefined, marks.Met),
    field.Disengaged,
)
VISIBILITY: dict[type[Event], Visibility] = {
    **dict.fromkeys(_EVERYONE, "everyone"),
    **dict.fromkeys(_PARTY, "party"),
    **dict.fromkeys(_GM, "gm"),
}

# A foe's health, stun, bleeding, footing and injuries are told by `foes`.
_GLIMPSES: dict[type[Event], Callable[[Any], str]] = {
    attacks.ZoneAttacked: lambda e: f"{e.name} attacks all in {e.zone}.",
    combatants.CombatantAdded: lambda e: f"{e.name} appears.",
    defence.Reacted: lambda e: f"{e.name} tries to {e.reaction}.",
    marks.MarkPlaced: lambda e: f"{marked(e)}.",
    abilities.AbilityFailed: lambda e: "Nothing comes of it.",
    recovery.AidGiven: lambda e: f"{e.name} gives {e.target} first aid.",
    turns.Joined: lambda e: f"{e.name} joins the fight.",
}


def visibility(event: Event) -> Visibility:
    """An event for which nobody has decided is kept from the players."""
    if isinstance(event, settings.Noted | rolling.DiceRolled) and event.public:
        return "everyone"
    return VISIBILITY.get(type(event)) or event.visibility or "gm"


def glimpse(event: Event) -> str:
    noticed = _GLIMPSES.get(type(event))
    return noticed(event) if noticed else event.glimpse()
