"""The sentences for marks, presets and the dice of amounts."""

from core.basics import skills
from events.amounts import Expression, is_loss, times
from events.combat.checks import CheckForced
from events.conditions import marks
from events.setup.equipment import Weapon
from events.setup.rolling import DiceRolled
from events.text import counted, listed, number, sentence, signed, slug, with_article
from projections.narration.context import Context

_EFFECTS = {
    "stun": "stun",
    "bleed": "bleeding",
    "injury": "injuries",
    "criticals": "criticals",
    "weapons": "all but magic",
}
_MAKES = {"surprised": "counts as surprised", "rooted": "can't move"}
_UNTIL = {"turn": "until its next turn", "hurt": "until hurt", "used": "until used"}
_ENDINGS = {
    "turn": "its turn has come",
    "hurt": "it was hurt",
    "used": "it is used up",
    "save": "it is shaken off",
    "source-falls": "{} has fallen or gone",
    "source-turn": "{}'s turn has come",
}


def effects_of(mark: marks.Mark | marks.MarkKeys) -> list[str]:
    """What it does with all its stacks, a few words for each key."""
    stacks = mark.stacks if isinstance(mark, marks.Mark) else 1
    weapon, hp = f" ({mark.weapon})" if mark.weapon else "", times(mark.hp or 0, stacks)
    rolls = (
        "resist stun"
        if mark.only_for == marks.RESISTING_STUN
        else skills.title(mark.only_for or "") or "rolls"
    )
    against = f" against {listed(mark.against)}" if mark.against else ""
    figures = {
        f"to {rolls}": mark.rolls,
        f"OB{weapon}": mark.ob,
        f"DB{against}": mark.db,
        f"damage{weapon}": mark.damage,
    }
    parts = {f"{signed(value * stacks)} {what}": True for what, value in figures.items() if value} | {
        f"{'' if is_loss(hp) else '+'}{number(hp)} hp a turn": bool(hp),
        f"ward {mark.ward}": bool(mark.ward),
        f"immune to {listed(_EFFECTS[effect] for effect in mark.immune or ())}": bool(mark.immune),
        listed(_MAKES[each] for each in mark.makes or ()): bool(mark.makes),
        inflicting(mark) + weapon: bool(mark.inflicts),
    }
    return [words for words, holds in parts.items() if holds]


def check_of(skill: str, needed: int | None) -> str:
    return f"{skills.title(skill)} check" + ("" if needed is None else f" of {needed}")


def unless_resisted(skill: str | None, needed: int | None) -> str:
    return f" unless {with_article(check_of(skill, needed))} resists it" if skill else ""


def inflicting(cause: marks.Mark | marks.MarkKeys | Weapon) -> str:
    who = "each foe who meets it" if cause.on == "meeting" else "whoever it wounds"
    return f"{who} is {cause.inflicts}{unless_resisted(cause.resist, cause.vs)}"


def ends_of(mark: marks.Mark | marks.MarkKeys) -> list[str]:
    """What ends it besides time. Without a source, one that is borne can't end as that falls."""
    source = mark.source if isinstance(mark, marks.Mark) else "its source"
    untils = _UNTIL | {"source-falls": f"until {source} falls" if source else ""}
    saves = [f"until {with_article(check_of(mark.save, mark.vs))} is passed"] if mark.save else []
    return [*filter(None, (untils[each] for each in mark.until or ())), *saves]


def _length(count: int | str, unit: str) -> str:
    return counted(count, unit) if isinstance(count, int) else f"{count} {unit}s"


def in_words(mark: marks.Mark | marks.MarkKeys) -> str:
    """All of it but its name. It is empty for a plain label."""
    parts = effects_of(mark)
    parts += [f"for {_length(n, unit)}" for unit, n in (("round", mark.rounds), ("day", mark.days)) if n]
    parts += ends_of(mark)
    flags = {
        f"stacking up to {mark.up_to}": (mark.up_to or 1) > 1,
        "lasting": mark.lasting and not mark.days,
        "secret": mark.secret,
    }
    parts += [flag for flag, holds in flags.items() if holds]
    return ", ".join([*parts, f"“{mark.remind}”"] if mark.remind else parts)


def placed(event: marks.MarkPlaced, context: Context) -> str:
    details = in_words(event.mark)
    before = context.events[: len(context.events) - len(context.after(event).events)]
    is_again = any(
        isinstance(each, marks.MarkEnded)
        and each.replaced
        and (each.name, slug(each.mark)) == (event.name, slug(event.mark.name))
        for each in before
    )
    told = sentence(f"{marked(event)}{': ' if details else ''}{details}")
    return f"{told} It replaces the earlier one." if is_again else told


def marked(event: marks.MarkPlaced) -> str:
    mark = event.mark
    by = f" by {mark.source}" if mark.source else ""
    return f"{event.name} is marked {stacked(mark.name, mark.stacks)}{by}"


def stacked(name: str, stacks: int) -> str:
    return f"{name} ×{stacks}" if stacks > 1 else name


def unstacked(event: marks.MarkUnstacked) -> str:
    return f"{event.name} has {counted(event.stacks, 'stack')} of {event.mark} left."


def preset_defined(event: marks.PresetDefined) -> str:
    return sentence(f"Preset {event.preset.name}: {in_words(event.preset.keys) or 'a label'}")


def ended(event: marks.MarkEnded) -> str:
    why = f": {reason}" if (reason := why_it_ended(event)) else ""
    return "" if event.replaced else f"{event.name} is no longer marked {event.mark}{why}."


def why_it_ended(event: marks.MarkEnded) -> str:
    return _ENDINGS.get(event.why, "").format(event.source or "its source")


def purpose_of(event: CheckForced) -> str:
    """The players may be told neither the mark nor its source."""
    what = " from ".join(filter(None, (event.mark, event.source)))
    return f"to {'shake off' if event.is_save else 'resist'} {what}".rstrip()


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
