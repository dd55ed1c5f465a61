"""The table options of the base rules."""

from itertools import pairwise
from typing import Literal, get_args

from core.engine.dice import Opens, opens_at
from core.engine.options import Number, Option, by_the_options, one_of, switch
from core.engine.rule import Rule
from core.engine.state import Combatant, State

Initiative = Literal["once", "each-round", "simultaneous"]
ArmourUse = Literal["damage", "db", "severity"]
NearMiss = Literal["off-balance", "prone", "none"]
CriticalMethod = Literal["tables", "manual", "choice"]
RangedOb = Literal["agility", "weapon"]
StunTick = Literal["start", "end"]
Presets = Literal["automatic", "reminders"]
Death = Literal["lingering", "hits", "never"]

PARTY_SIDES = ("heroes", "party", "players")
ALLIES = "allies"  # the side that fights beside the party
_FRIENDLY_SIDES = (*PARTY_SIDES, ALLIES)
_THRESHOLDS_FORM = "five rising numbers, such as 10,25,40,55,70"

RULE = Rule("table options")
NOT_RISING = RULE.message("severities-not-rising", "The severities must rise.", f"Give {_THRESHOLDS_FORM}.")


def _thresholds(text: str) -> tuple[int, ...]:
    thresholds = tuple(map(int, text.split(",")))
    if any(low >= high for low, high in pairwise(thresholds)):
        raise NOT_RISING()
    return thresholds


ATTACK_LOW = RULE.option(
    switch("attack-low", "whether attacks are open-ended downward too", default=True), "Dice and checks"
)
CHECK_VS = RULE.option(
    Number("check-vs", 100, "the total that a save, an ability or a test needs, unless it has its own"),
    "Dice and checks",
)
RANGED_OB: Option[RangedOb] = RULE.option(
    one_of("ranged-ob", get_args(RangedOb), "whether Agility counts towards the ranged OB"), "Combatants"
)
INITIATIVE: Option[Initiative] = RULE.option(
    one_of("initiative", get_args(Initiative), "when initiative is rolled, and harm lands"), "Rounds"
)
ARMOUR: Option[ArmourUse] = RULE.option(
    one_of("armour", get_args(ArmourUse), "what armour is taken from, or added to"), "Damage and criticals"
)
PARTIAL: Option[NearMiss] = RULE.option(
    one_of("partial", get_args(NearMiss), "what a near miss does"), "Attacks"
)
CRITICALS: Option[CriticalMethod] = RULE.option(
    one_of("criticals", get_args(CriticalMethod), "how a critical's effects are found"),
    "Damage and criticals",
)
SEVERITIES = RULE.option(
    Option(
        "severities",
        "10,25,40,55,70",
        "the damage that earns severity A, B, C, D and E",
        _thresholds,
        pattern=r"[1-9][0-9]{0,2}(,[1-9][0-9]{0,2}){4}",
        form=_THRESHOLDS_FORM,
    ),
    "Damage and criticals",
)
DODGE_PRONE = RULE.option(switch("dodge-prone", "whether dodging leaves the defender prone"), "Defence")
STUN_TICK: Option[StunTick] = RULE.option(
    one_of("stun-tick", get_args(StunTick), "when in an activation a round of stun goes"), "Stun"
)
DEATH: Option[Death] = RULE.option(
    one_of("death", get_args(Death), "how soon hit points under the line for dying kill"), "Health"
)
PRESETS: Option[Presets] = RULE.option(
    one_of("presets", get_args(Presets), "whether Fear, Venom and the like act by themselves, or only remind")
)
PASS_FALLEN = RULE.option(
    switch(
        "pass-fallen",
        "whether the prompt, the pages and a group's turn pass over fallen foes",
        default=True,
    ),
    "Rounds",
)
PARTY = RULE.option(Option("party", "", "the players' side, if it is not heroes, party or players", str))
SEED = RULE.option(Option("seed", "", "fixes the engine's dice", str))


@by_the_options
def attack_opens(state: State) -> Opens:
    high, low = opens_at(state)
    return high, low if ATTACK_LOW.of(state) else 0


def needed(state: State, vs: int | None) -> int:
    """For the check of a mark, a weapon or an ability."""
    return CHECK_VS.of(state) if vs is None else vs


def in_party(state: State, who: Combatant) -> bool:
    named = PARTY.of(state).casefold()
    return (who.sheet.side or "").casefold() in ((named,) if named else PARTY_SIDES)


def is_friend(state: State, who: Combatant) -> bool:
    """Of the party, or an ally. Everyone else is a foe."""
    return is_a_friendly_side(state, who.sheet.side)


def is_a_friendly_side(state: State, side: str | None) -> bool:
    named = PARTY.of(state).casefold()
    return (side or "").casefold() in ((named, ALLIES) if named else _FRIENDLY_SIDES)


def are_allies(state: State, one: Combatant, other: Combatant) -> bool:
    """Where there is a party, there are two teams. Elsewhere each side is one, as is each who has none."""
    ours, theirs = one.sheet.side, other.sheet.side
    if one is other or (ours and theirs and (ours == theirs or ours.casefold() == theirs.casefold())):
        return True
    if is_friend(state, one):
        return is_friend(state, other)
    return not is_friend(state, other) and any(is_friend(state, who) for who in state.combatants.values())
