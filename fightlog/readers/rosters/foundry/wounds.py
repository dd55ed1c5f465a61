"""An actor's Wounds. Foundry works them out as it opens an actor, so those in a file may be stale."""

from events.text import quote_input
from fightlog.readers.rosters.foundry.effects import Effect, Figures
from fightlog.readers.rosters.foundry.node import Node
from fightlog.readers.rosters.profile import Profile
from fightlog.readers.rosters.vocabulary.figures import wounds_of
from fightlog.readers.rosters.vocabulary.translations import trait_name

MOST = "status.wounds.max"
BONUS_PARTS = ("bonusMod", "calculationBonusModifier")
_BONUSES = ("s", "t", "wp")
_TRIGGERS = {"preWoundCalc", "woundCalc", "calculateSize"}
_UNDERSTOOD = ("hardy", "construct", "swarm", "size", "small")  # whose scripts do what `wounds_of` does


def is_automatic(actor: Node) -> bool:
    """Whether Foundry is set to work them out."""
    setting = actor.system["settings"]["autoCalc"]["wounds"].value
    return bool(actor["flags"]["autoCalcWounds"].value if setting is None else setting)


def read_wounds(actor: Node, figures: Figures, effects: list[Effect], profile: Profile) -> None:
    left = actor.system["status"]["wounds"]["value"]
    stored = actor.system["status"]["wounds"]["max"].number
    most = figures.get(MOST, stored)
    if is_automatic(actor) or (most <= 0 and left.number <= 0):
        worked_out, doubt = _worked_out(actor, figures, effects, profile)
        if doubt and most > 0:
            profile.notes.append(f"its Wounds are the stored {most}, as {doubt}")
        elif worked_out != most:
            was = f"and not the stored {most}" if most > 0 else "as none are stored"
            profile.notes.append(f"its Wounds are worked out as {worked_out}, {was}{doubt and '; ' + doubt}")
            most = worked_out
    elif most <= 0:
        most = left.number
        profile.notes.append(f"its most Wounds aren't stored, and are taken as {most}")
    # What is left was counted down from the stored figure, unless it is more than that.
    full = most if left.number > stored > 0 else min(stored, most)
    lost = 0 if left.value is None else max(0, full - max(0, left.number))
    profile.values |= {"wounds": most, "wounds_left": most - lost}


def _worked_out(actor: Node, figures: Figures, effects: list[Effect], profile: Profile) -> tuple[int, str]:
    """The Wounds by Warhammer's rules, and why they may be wrong, if they may."""
    offsets = {key: sum(figures[f"characteristics.{key}.{part}"] for part in BONUS_PARTS) for key in _BONUSES}
    bonuses = [profile.values.get(key, 0) // 10 + offset for key, offset in offsets.items()]
    wounds, doubt = wounds_of(bonuses, profile.talents, actor.system["details"]["size"].unwrapped.text)
    for effect in effects:
        if effect.in_force and _TRIGGERS & {*effect.triggers} and trait_name(effect.owner) not in _UNDERSTOOD:
            doubt = doubt or f"a script of {quote_input(effect.owner)} changes them"
    return wounds, doubt
