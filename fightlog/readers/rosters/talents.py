"""Talents and traits: lasting labels, which may take the figures of a preset."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from core.engine.state import State
from core.rules.marks import presets
from core.rules.marks.giving import as_mark
from events.conditions.marks import Mark, Preset
from events.text import quote_input, slug
from fightlog.readers import limits
from fightlog.readers.formats.values import is_blank
from fightlog.readers.rosters.model import Notes, RosterCombatant, printable_name, shortened
from fightlog.readers.rosters.vocabulary.translations import english

_RATING = re.compile(r"(?: ?[x×+:]? ?\d+\+?| [IV]{1,3})$")


def labels(names: Iterable[str], notes: Notes) -> tuple[Mark, ...]:
    """One for each name, however often it comes."""
    given = [name for name in dict.fromkeys(map(printable_name, names)) if not is_blank(name)]
    short = {name: shortened(name) for name in given if any(map(str.isalpha, shortened(name)))}
    spellings = {slug(name): name for name in reversed(short.values())}  # of which the first stays
    kept = list(dict.fromkeys(spellings[slug(name)] for name in short.values()))
    notes.about(f"cut to {limits.NAME_CHARACTERS} letters: {{}}", sorted({*short.values()} - {*given}))
    notes.about("ignored the talents or traits {}", (name for name in given if name not in short))
    first_left_out = kept[limits.LABELS :][:1]
    notes.about(f"only {limits.LABELS} talents and traits are kept: those before {{}}", first_left_out)
    return tuple(Mark(name, lasting=True) for name in kept[: limits.LABELS])


def with_presets(combatant: RosterCombatant, state: State, *, talents: bool) -> RosterCombatant:
    """With `talents`, its labels take their presets' figures."""
    marks, notes, unused = [], list(combatant.notes), []
    taken: set[str] = set()  # so that Fear and Fear 2 count once
    for label in combatant.marks:
        is_bare = replace(label, secret=False) == Mark(label.name, lasting=True)  # or it has its own figures
        preset = _preset_for(label.name, state) if is_bare else None
        mark = replace(label, secret=True) if preset and preset.keys.secret else label
        if preset and preset.name not in taken:
            taken.add(preset.name)
            if preset.keys.rounds or preset.keys.days or isinstance(preset.keys.ward, str):
                why = "its preset runs out or rolls its ward, so give it as a mark in the fight"
                notes += [f"{quote_input(label.name)} is only a label: {why}"] if talents else []
            elif talents:
                mark = replace(as_mark(preset), name=label.name, lasting=True)
            elif replace(as_mark(preset), name=label.name, lasting=True) != mark:
                unused.append(label.name)
        marks.append(mark)
    return replace(combatant, marks=tuple(marks), notes=tuple(notes), unused_presets=tuple(unused))


def _preset_for(name: str, state: State) -> Preset | None:
    """Of our own, the passing conditions don't count: the talent Blessed (Sigmar) is no blessing."""
    plain = name.partition("(")[0].strip()
    bare = _RATING.sub("", plain)
    keys = (slug(name), slug(plain), slug(bare), slug(english(bare, "traits")))
    own, built_in = state.presets, presets.built_in(state)
    ours = (built_in[key] for key in keys if key in built_in and built_in[key].keys.lasting)
    return next((own[key] for key in keys if key in own), None) or next(ours, None)
