"""The types of all that can happen. Their names, tags and fields are promised, and only ever added to."""

from core.modules.armoury.fields import FieldFlashed, FlashSeen, StasisSwitched
from core.modules.armoury.wearing import ArmourWorn, ManualRead, SaveRolled
from core.modules.gritty.character.kits import LaidUp
from core.modules.gritty.character.noticing import Noticed
from core.modules.gritty.character.willpower import Traumatised, WillpowerChanged
from core.modules.gritty.combat.garotte import Choked
from core.modules.gritty.combat.holds import HoldBroken, HoldTaken
from core.modules.gritty.combat.mighty import Sundered
from core.modules.gritty.combat.preparing import Prepared
from core.modules.gritty.combat.sneaking import Sneaked
from core.modules.gritty.combat.two_weapons import OffhandChanged
from core.modules.gritty.luck import LuckChanged
from core.modules.gritty.rolls import Tested
from core.modules.gritty.round_flags import RoundFlagSet
from core.modules.gritty.sheets import GritSet
from core.modules.gritty.traits import TraitsSet
from core.rules.conditions.settling import CriticalSettled
from events.base import Advised, CombatantEvent, Event, Overridden, RollEvent
from events.challenges import Challenged, ChallengeRuled
from events.combat.abilities import AbilityDefined, AbilityFailed, AbilityUsed
from events.combat.activity import (
    ActionReadied,
    ActivitySpent,
    AmmoSpent,
    FootingChanged,
    Interrupted,
    TaskBegun,
    TaskEnded,
    TaskPaid,
    WeaponEmptied,
    WeaponLoaded,
    WeaponWielded,
)
from events.combat.attacks import (
    AttackResolved,
    FinishingBlowStruck,
    HarmDeferred,
    HarmLanded,
    KnockedBack,
    ZoneAttacked,
)
from events.combat.checks import CheckForced, Disoriented, InitiativeLost, SkillChecked
from events.combat.criticals import BonusChanged, CriticalScored, MovesChanged
from events.combat.defence import (
    Charged,
    CounterEarned,
    CounterEnded,
    ParryAllocated,
    PoolChanged,
    PoolSpent,
    Reacted,
    ShieldUsed,
)
from events.combat.turns import (
    ActivationBegan,
    ActivationDelayed,
    ActivationResumed,
    FightEnded,
    FightStarted,
    InitiativeRolled,
    Joined,
    LaterTurnBegan,
    Left,
    OrderSet,
    RoundBegan,
)
from events.conditions.health import (
    BleedingChanged,
    DamageTaken,
    DyingChanged,
    FateSpent,
    Healed,
    HealthChanged,
    PenaltiesTicked,
    PenaltyEnded,
    PenaltyImposed,
)
from events.conditions.marks import (
    EffectSkipped,
    MarkActed,
    MarkCounted,
    MarkEnded,
    MarkPlaced,
    MarkUnstacked,
    Met,
    PresetDefined,
    Reminded,
    WardStruck,
)
from events.conditions.recovery import AidGiven, Injured, InjuryChanged, InjuryHealed, RecoveryChecked, Rested
from events.conditions.stun import (
    OfferClosed,
    OfferOpened,
    ResistanceChecked,
    StunApplied,
    StunChanged,
    StunCleared,
    StunTicked,
)
from events.dice import Sum, Term
from events.history import Corrected, DiceShown, Redone, Rewound, Undone
from events.setup.combatants import (
    CombatantAdded,
    FiguresChanged,
    Renamed,
    Retired,
    SheetEdited,
    WoundsCarried,
)
from events.setup.encounters import CombatantPrepared, EncounterDiscarded, EncounterRenamed
from events.setup.equipment import TableLoaded, TableRemoved, WeaponDefined
from events.setup.field import Disengaged, Moved, Placed, ZoneLaid, ZoneRemoved
from events.setup.rolling import DiceRolled
from events.setup.settings import Noted, OptionSet

# fmt: off
__all__ = [
    "AbilityDefined", "AbilityFailed", "AbilityUsed", "ActionReadied", "ActivationBegan", "ActivationDelayed",
    "ActivationResumed", "ActivitySpent", "Advised", "AidGiven", "AmmoSpent", "ArmourWorn", "AttackResolved",
    "BleedingChanged", "BonusChanged", "ChallengeRuled", "Challenged", "Charged", "CheckForced", "Choked",
    "CombatantAdded", "CombatantEvent", "CombatantPrepared", "Corrected", "CounterEarned", "CounterEnded",
    "CriticalScored", "CriticalSettled", "DamageTaken", "DiceRolled", "DiceShown", "Disengaged",
    "Disoriented", "DyingChanged", "EffectSkipped", "EncounterDiscarded", "EncounterRenamed", "Event",
    "FateSpent", "FieldFlashed", "FightEnded", "FightStarted", "FiguresChanged", "FinishingBlowStruck",
    "FlashSeen", "FootingChanged", "GritSet", "HarmDeferred", "HarmLanded", "Healed", "HealthChanged",
    "HoldBroken", "HoldTaken", "InitiativeLost", "InitiativeRolled", "Injured", "InjuryChanged",
    "InjuryHealed", "Interrupted", "Joined", "KnockedBack", "LaidUp", "LaterTurnBegan", "Left", "LuckChanged",
    "ManualRead", "MarkActed", "MarkCounted", "MarkEnded", "MarkPlaced", "MarkUnstacked", "Met", "Moved",
    "MovesChanged", "Noted", "Noticed", "OfferClosed", "OfferOpened", "OffhandChanged", "OptionSet",
    "OrderSet", "Overridden", "ParryAllocated", "PenaltiesTicked", "PenaltyEnded", "PenaltyImposed", "Placed",
    "PoolChanged", "PoolSpent", "Prepared", "PresetDefined", "Reacted", "RecoveryChecked", "Redone",
    "Reminded", "Renamed", "ResistanceChecked", "Rested", "Retired", "Rewound", "RollEvent", "RoundBegan",
    "RoundFlagSet", "SaveRolled", "SheetEdited", "ShieldUsed", "SkillChecked", "Sneaked", "StasisSwitched",
    "StunApplied", "StunChanged", "StunCleared", "StunTicked", "Sum", "Sundered", "TableLoaded",
    "TableRemoved", "TaskBegun", "TaskEnded", "TaskPaid", "Term", "Tested", "TraitsSet", "Traumatised",
    "Undone", "WardStruck", "WeaponDefined", "WeaponEmptied", "WeaponLoaded", "WeaponWielded",
    "WillpowerChanged", "WoundsCarried", "ZoneAttacked", "ZoneLaid", "ZoneRemoved",
]
# fmt: on
