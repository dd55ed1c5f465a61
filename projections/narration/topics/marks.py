"""The sentences for marks, presets and the dice of amounts."""

from events.amounts import Expression, is_loss
from events.conditions import marks
from events.setup.rolling import DiceRolled
from events.text import counted, listed, number, sentence, signed
from projections.narration.context import Context

_EFFECTS = {"stun": "stun", "bleed": "bleeding", "injury": "injuries", "criticals": "criticals"}


def effects_of(mark: marks.Mark | marks.MarkKeys) -> list[str]:
    """What it does, a few words for each key."""
    weapon = f" ({mark.weapon})" if mark.weapon else ""
    figures = {"to rolls": mark.rolls, f"OB{weapon}": mark.ob, "DB": mark.db, f"damage{weapon}": mark.damage}
    parts = {f"{signed(value)} {what}": True for what, value in figures.items() if value} | {
        f"{'' if is_loss(mark.hp or 0) else '+'}{number(mark.hp or 0)} hp a turn": bool(mark.hp),
        f"ward {mark.ward}": bool(mark.ward),
        f"immune to {listed(_EFFECTS[effect] for effect in mark.immune or ())}": bool(mark.immune),
    }
    return [words for words, holds in parts.items() if holds]


def _length(count: int | str, unit: str) -> str:
    return counted(count, unit) if isinstance(count, int) else f"{count} {unit}s"


def in_words(mark: marks.Mark | marks.MarkKeys) -> str:
    """All of it but its name. It is empty for a plain label."""
    parts = effects_of(mark)
    parts += [f"for {_length(n, unit)}" for unit, n in (("round", mark.rounds), ("day", mark.days)) if n]
    flags = {"lasting": mark.lasting and not mark.days, "secret": mark.secret}
    parts += [flag for flag, holds in flags.items() if holds]
    return ", ".join([*parts, f"“{mark.remind}”"] if mark.remind else parts)


def placed(event: marks.MarkPlaced, context: Context) -> str:
    details = in_words(event.mark)
    again = (
        " It replaces the earlier one."
        if any(each.replaced for each in context.every(marks.MarkEnded))
        else ""
    )
    return sentence(f"{event.name} is marked {event.mark.name}{': ' if details else ''}{details}") + again


def preset_defined(event: marks.PresetDefined) -> str:
    return sentence(f"Preset {event.preset.name}: {in_words(event.preset.keys) or 'a label'}")


def ended(event: marks.MarkEnded) -> str:
    return "" if event.replaced else f"{event.name} is no longer marked {event.mark}."


def acted(event: marks.MarkActed) -> str:
    return f"{event.mark} {'takes' if event.change < 0 else 'gives'} {abs(event.change)}."


def ward_struck(event: marks.WardStruck) -> str:
    return f"{event.mark} spares {event.name} {event.taken}" + (
        f", with {event.left} left." if event.left else "."
    )


def skipped(event: marks.EffectSkipped) -> str:
    return f"{event.name} is immune to {_EFFECTS[event.effect]} ({event.mark})."


def reminded(event: marks.Reminded) -> str:
    return sentence(f"Remember, {event.name} ({event.mark}): {event.text}")


def dice_rolled(event: DiceRolled) -> str:
    dice = Expression.of(event.dice)
    working = "+".join(map(str, event.faces)) + (f" {signed(dice.bonus)}" if dice.bonus else "")
    result = working if working == str(abs(event.total)) else f"{working} = {abs(event.total)}"
    purpose = f" for {event.purpose}" if event.purpose else ""
    return f"Rolled {number(str(dice._replace(negative=False)))}{purpose}: {result}."
