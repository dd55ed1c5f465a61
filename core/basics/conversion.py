"""From a Warhammer sheet to the figures that a fight uses."""

from core.basics.skills import AVERAGE, given
from core.engine.rule import Rule
from core.engine.state import State
from events.amounts import settled
from events.setup.combatants import ARMOURS, Armour, Figures, Sheet

RULE = Rule("conversion", topic="Combatants")
WOUND_HP = RULE.number("wound-hp", 5, "the hit points for a Wound", 1, 99)
OB_BASE = RULE.number("ob-base", 30, "what comes off Melee or Brawling + Strength, to give the OB")
RANGED_BASE = RULE.number("ranged-base", OB_BASE, "what comes off Ranged + Agility, to give the ranged OB")
DB_BASE = RULE.number("db-base", 60, "what comes off Dodge + Toughness, to give the DB")

NO_HIT_POINTS = RULE.message("no-hit-points", "A combatant needs hit points.", "Give `wounds=12` or `hp=60`.")


def convert(state: State, sheet: Sheet) -> Figures:
    if sheet.hp is None and sheet.wounds is None:
        raise NO_HIT_POINTS()
    ws, bs, strength, toughness, agility, intelligence = (
        _given(score, AVERAGE)
        for score in (sheet.ws, sheet.bs, sheet.s, sheet.t, sheet.ag, sheet.intelligence)
    )
    dodge = _given(given(sheet, "dodge"), agility)
    strength, agile = strength - OB_BASE.of(state), agility - RANGED_BASE.of(state)
    return Figures(
        max_hp=settled(sheet.hp or 0) or WOUND_HP.of(state) * settled(sheet.wounds or 0),
        db=_given(sheet.db, dodge + toughness - DB_BASE.of(state)),
        melee_ob=_given(sheet.ob, _given(given(sheet, "melee"), ws) + strength),
        brawl_ob=_given(sheet.brawl_ob, _given(given(sheet, "brawling"), ws) + strength),
        ranged_ob=_given(sheet.ranged_ob, _given(given(sheet, "ranged"), bs) + agile),
        ranged_agility=agile if sheet.ranged_ob is None else 0,
        dodge=dodge,
        endurance=_given(given(sheet, "endurance"), toughness),
        medicine=_given(given(sheet, "medicine"), intelligence),
        agility=agility,
        toughness=toughness,
        intelligence=intelligence,
        armour=sheet.armour or _tier_of(sheet.at or 1),
    )


def _given(value: int | None, otherwise: int) -> int:
    return otherwise if value is None else value


def _tier_of(armour_type: int) -> Armour:
    """Types 1–4, 5–9, 10–14 and 15–20."""
    return ARMOURS[min(armour_type // 5, 3)]
