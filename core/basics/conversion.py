"""From a Warhammer sheet to the figures that a fight uses."""

from core.basics.skills import AVERAGE, given
from core.engine.rule import Rule
from events.amounts import settled
from events.setup.combatants import ARMOURS, Armour, Figures, Sheet

HP_PER_WOUND = 5

RULE = Rule("conversion")
NO_HIT_POINTS = RULE.message("no-hit-points", "A combatant needs hit points.", "Give `wounds=12` or `hp=60`.")


def convert(sheet: Sheet) -> Figures:
    if sheet.hp is None and sheet.wounds is None:
        raise NO_HIT_POINTS()
    ws, bs, strength, toughness, agility, intelligence = (
        _given(score, AVERAGE)
        for score in (sheet.ws, sheet.bs, sheet.s, sheet.t, sheet.ag, sheet.intelligence)
    )
    dodge = _given(given(sheet, "dodge"), agility)
    return Figures(
        max_hp=settled(sheet.hp or 0) or HP_PER_WOUND * settled(sheet.wounds or 0),
        db=_given(sheet.db, dodge + toughness - 2 * AVERAGE),
        melee_ob=_given(sheet.ob, _given(given(sheet, "melee"), ws) + strength - AVERAGE),
        brawl_ob=_given(sheet.brawl_ob, _given(given(sheet, "brawling"), ws) + strength - AVERAGE),
        ranged_ob=_given(sheet.ranged_ob, _given(given(sheet, "ranged"), bs) + agility - AVERAGE),
        ranged_agility=agility - AVERAGE if sheet.ranged_ob is None else 0,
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
