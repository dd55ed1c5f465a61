"""What a mark of each name does: the table's own presets, and those that come with Fightlog."""

from collections.abc import Mapping

from msgspec.structs import replace

from core import presets
from core.basics import options
from core.basics.weapons import known_weapon
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import State
from events.amounts import MOST_DICE, Expression
from events.base import given_fields
from events.conditions.marks import WITH_CHOICES, DefinePreset, MarkKeys, Preset, PresetDefined
from events.text import slug, suggestion

_FIGURES = ("rolls", "ob", "db", "damage", "hp", "ward", "immune")

RULE = Rule("presets", "Set-up and turns")
BAD_MARK_NAME = RULE.message("bad-mark-name", "{mark:quoted} can't be a mark's name.", "Use a word.")
NO_SUCH_PRESET = RULE.message(
    "no-such-preset", "There is no preset called {mark:quoted}.", "Define it first, with `preset NAME …`."
)
WITH_NOTHING = RULE.message(
    "with-limits-nothing",
    "A weapon limits a mark's OB, its damage and what it inflicts, and none is given.",
    "Leave out `with=`.",
)
KEY_ALONE = RULE.message(
    "key-alone", "{key:quoted} goes with {others: or }.", "Add that, or leave out `{key}=`."
)
IN_A_CIRCLE = RULE.message(
    "in-a-circle", "Marks can't inflict each other in a circle: {marks: → }.", "Leave out one `inflicts=`."
)
STACKS_OF_DICE = RULE.message(
    "stacks-of-dice", "All its stacks together would roll over {most} dice a turn.", "Lower `up-to=`."
)


@RULE.folds(PresetDefined)
def _defined(state: State, event: PresetDefined) -> None:
    state.presets = state.presets | {slug(event.preset.name): event.preset}


def built_in(state: State) -> Mapping[str, Preset]:
    return presets.built_in(automatic=options.PRESETS.of(state) == "automatic")


def in_play(state: State) -> dict[str, Preset]:
    return {**built_in(state), **state.presets}


def called(state: State, name: str) -> Preset | None:
    """For a definition that names one. It finds our newer presets even at a table that keeps the older."""
    key = slug(name)
    return state.presets.get(key) or built_in(state).get(key) or presets.built_in().get(key)


def known(state: State, name: str) -> Preset:
    if not (preset := called(state, name)):
        names = (each.name for each in in_play(state).values())
        raise NO_SUCH_PRESET(suggestion(name, names, NO_SUCH_PRESET.advice), mark=name)
    return preset


def with_preset(state: State, name: str, keys: MarkKeys) -> Preset:
    """Ours stand aside for a line with figures of its own, so that any common word can name a new mark."""
    preset = state.presets.get(slug(name))
    if not preset and given_fields(keys).keys().isdisjoint(_FIGURES):
        preset = built_in(state).get(slug(name))
    if not preset:
        return Preset(name, keys)
    has_length = keys.rounds or keys.days or keys.lasting
    base = replace(preset.keys, rounds=None, days=None) if has_length else preset.keys
    return Preset(preset.name, replace(base, **given_fields(keys)))


def is_a_name(name: str) -> bool:
    """It is also the name of the mark's dice, where a number would stand for an injury."""
    return any(map(str.isalpha, name))


def checked(state: State, preset: Preset) -> Preset:
    """Once its keys are found to make sense, and with what it inflicts spelt as that is."""
    keys = preset.keys
    if not is_a_name(preset.name):
        raise BAD_MARK_NAME(mark=preset.name)
    if keys.weapon and keys.ob is None and keys.damage is None and not keys.inflicts:
        raise WITH_NOTHING()
    if keys.weapon and keys.weapon not in WITH_CHOICES:
        known_weapon(state, keys.weapon)
    require_together("against", keys.against, db=keys.db)
    require_together("for", keys.only_for, rolls=keys.rolls)
    require_together("on", keys.on, inflicts=keys.inflicts)
    require_together("resist", keys.resist, inflicts=keys.inflicts)
    require_together("vs", keys.vs, save=keys.save, resist=keys.resist)
    if isinstance(keys.hp, str) and Expression.of(keys.hp).dice * (keys.up_to or 1) > MOST_DICE:
        raise STACKS_OF_DICE(most=MOST_DICE)
    if not keys.inflicts:
        return preset
    _refuse_a_circle(state, preset.name, keys.inflicts)
    return Preset(preset.name, replace(keys, inflicts=known(state, keys.inflicts).name))


def require_together(key: str, value: object, **others: object) -> None:
    """A key that would do nothing without one of the others is a slip."""
    if value is not None and all(other in (None, "") for other in others.values()):
        raise KEY_ALONE(key=key, others=tuple(f"'{other}'" for other in others))


def _refuse_a_circle(state: State, name: str, inflicted: str | None) -> None:
    chain = {slug(name): name}
    while inflicted:
        if slug(inflicted) in chain:
            raise IN_A_CIRCLE(marks=(*chain.values(), chain[slug(inflicted)]))
        preset = known(state, inflicted)
        chain[slug(inflicted)], inflicted = preset.name, preset.keys.inflicts


@RULE.decides(DefinePreset)
def define_preset(decision: Decision, command: DefinePreset) -> None:
    decision.emit(PresetDefined(checked(decision.state, Preset(command.mark, command.keys))))
