"""The rulebook: every rule and module that Fightlog plays by.

A rule takes effect only because it is listed here. Its place in the list sets no more than where `help`
shows its verbs and options: each hook states its own order, and docs/hooks.md lists them.
"""

from core.basics import amounts, conversion, figures, options, terms, weapons
from core.basics.field import position, ways
from core.engine.book import Rulebook
from core.engine.rule import Module
from core.modules.armoury import catalogue, fields, pricing, wearing
from core.modules.gritty import blows, luck, rolls, round_flags, sheets, traits
from core.modules.gritty.character import kits, noticing, willpower
from core.modules.gritty.combat import (
    anatomy,
    engagement,
    garotte,
    holds,
    loading,
    mighty,
    preparing,
    shields,
    sneaking,
    two_weapons,
)
from core.modules.gritty.module import GRITTY
from core.modules.gritty.module import RULE as SCALES
from core.rules import corrections
from core.rules.abilities import knowledge, using
from core.rules.actions import acting, activity, checks, limbs, movement, wielding
from core.rules.attack import (
    area,
    arming,
    attacks,
    bombarding,
    criticals,
    damage,
    defence,
    finishing,
    harm,
    reactions,
)
from core.rules.conditions import health, injuries, settling, stun, tasks
from core.rules.field import placing, ready, zones
from core.rules.marks import effects, ends, giving, inflicting, penalties, presets, saves
from core.rules.recovery import clearing, fate, healing, resistance, resting
from core.rules.setup import challenges, combatants, editing, encounters, equipment, retiring, settings
from core.rules.turns import delaying, initiative, rounds

# Raise it when any command could come out differently, the built-in tables included. Wording does not count.
RULES_VERSION = 3
# Raise it when `State` or any fold changes, so that older snapshots are passed over.
FOLD_VERSION = 12

STANDARD = Rulebook(
    RULES_VERSION,
    rules=(
        *(conversion.RULE, figures.RULE, corrections.RULE, options.RULE, terms.RULE, weapons.RULE),
        *(combatants.RULE, editing.RULE, encounters.RULE, retiring.RULE, settings.RULE, equipment.RULE),
        *(zones.RULE, placing.RULE, ready.RULE, ways.RULE, position.RULE),
        *(rounds.RULE, initiative.RULE, challenges.RULE),
        *(attacks.RULE, area.RULE, arming.RULE, finishing.RULE, defence.RULE, reactions.RULE),
        *(bombarding.RULE, damage.RULE, criticals.RULE, harm.RULE, settling.RULE),
        *(acting.RULE, movement.RULE, wielding.RULE, activity.RULE, checks.RULE, limbs.RULE, delaying.RULE),
        *(health.RULE, stun.RULE, injuries.RULE, tasks.RULE, knowledge.RULE, using.RULE),
        *(presets.RULE, giving.RULE, effects.RULE, ends.RULE, penalties.RULE, saves.RULE, inflicting.RULE),
        *(resistance.RULE, healing.RULE, resting.RULE, clearing.RULE, fate.RULE, amounts.RULE),
    ),
    modules=(
        Module(
            GRITTY,
            (
                *(SCALES, rolls.RULE, round_flags.RULE, blows.RULE, sheets.RULE, traits.RULE, luck.RULE),
                *(preparing.RULE, sneaking.RULE, mighty.RULE, anatomy.RULE, holds.RULE, garotte.RULE),
                *(engagement.RULE, loading.RULE, shields.RULE, two_weapons.RULE),
                *(kits.RULE, noticing.RULE, willpower.RULE),
            ),
            "Gritty",
        ),
        Module(wearing.ARMOURY, (catalogue.RULE, pricing.RULE, wearing.RULE, fields.RULE), "Armoury"),
    ),
)
