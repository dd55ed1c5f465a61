"""The library's house rules: how they are put there, and what a new file gets of them.

A combatant may use a changed preset or weapon of ours, and the library then holds that too. It would count
for everyone, so it is one of the house rules only if it was saved with them, or typed into the library.
"""

from collections.abc import Iterable

from core.basics.options import SEED
from core.basics.weapons import weapons
from core.engine.options import DEFAULT
from core.engine.state import State
from core.modules.gritty.module import GRITTY
from core.modules.gritty.traits import WEAPONS, SetTraits
from events.base import Command
from events.setup.combatants import Add
from events.setup.equipment import DefineWeapon
from events.setup.settings import Note, SetOption
from fightlog.setup import carrying, definitions
from fightlog.setup.definitions import Definition, Key, is_everyones, key_of
from replay.timeline.timeline import Timeline

_SAVED = Note("The house rules were saved.")
_GRITTYS = {("weapon", each.name): DefineWeapon.of(each) for each in WEAPONS}


def saving(source: Timeline, library: Timeline) -> tuple[list[Command], list[str]]:
    """The commands that make a fight's rules the library's, and a note of each definition that changes."""
    wanted, held = _defined(source), _options(library)
    options = {key: DEFAULT if library.rulebook.options[key].default else "" for key in held}
    # All in one line, since each alone might contradict the library's. They come last, since defining traits
    # switches their module on and off.
    options |= _options(source)
    commands = [_SAVED, *_defining(library.head().state, wanted.values())]
    return [*commands, *([SetOption(options)] if options else [])], _changes(library, wanted)


def saving_beside(library: Timeline, used: Iterable[Definition]) -> tuple[list[Command], list[str]]:
    """The same for what a combatant uses, which leaves the house rules as they are."""
    held, ruled = _defined(library), _ruled(library)
    wanted = {key_of(each): each for each in used if held.get(key_of(each)) != each}
    kept = [key for key in wanted if key in ruled and is_everyones(key)]
    wanted = {key: each for key, each in wanted.items() if key not in kept}
    notes = (f"The library's house rules have another {' '.join(key)}, which stays." for key in kept)
    return _defining(library.head().state, wanted.values()), [*_changes(library, wanted), *notes]


def of(library: Timeline) -> list[Command]:
    """What gives a new file the house rules, and the weapons, presets and the like that are the GM's own."""
    state, ruled, options = library.head().state, _ruled(library), _options(library)
    wanted = [
        each
        for key, each in _defined(library).items()
        if (key in ruled or not is_everyones(key)) and (GRITTY.of(state) or not isinstance(each, SetTraits))
    ]
    first = [SetOption(options)] if options else []
    return [*first, *_defining(State(options=state.options), wanted)]


def _options(timeline: Timeline) -> dict[str, str]:
    """Those that are changed. The seed stays behind."""
    state, every = timeline.head().state, timeline.rulebook.options.values()
    return {each.key: each.text(state) for each in every if each is not SEED and each.is_changed(state)}


def _defined(timeline: Timeline) -> dict[Key, Definition]:
    """Without the weapons that only came with gritty being switched on."""
    typed = {key_of(each) for each in carrying.settings(timeline) if isinstance(each, DefineWeapon)}
    every = definitions.own(timeline.head().state)
    return {key: each for key, each in every.items() if key in typed or _GRITTYS.get(key) != each}


def _ruled(library: Timeline) -> set[Key]:
    """What has been defined since the rules were last saved, other than for a combatant."""
    ruled, of_the_line = set[Key](), set[Key]()
    for step in library.steps(library.head().number):
        if not library.log.entry(step.number).tied:
            ruled, of_the_line = ruled | of_the_line, set()
        if step.dropped or step.conflict:
            continue
        if step.command == _SAVED:
            ruled.clear()
        elif isinstance(step.command, Add):
            of_the_line.clear()
        elif isinstance(step.command, Definition):
            of_the_line.add(key_of(step.command))
    return ruled | of_the_line


def _changes(library: Timeline, wanted: dict[Key, Definition]) -> list[str]:
    held = _defined(library)
    changed = (" ".join(key) for key, each in wanted.items() if held.get(key, each) != each)
    return [f"The library's {each} is now this fight's, for all who use it." for each in changed]


def _defining(state: State, wanted: Iterable[Definition]) -> list[Command]:
    """What gives a fight these in place of its own."""
    commands = list[Command]()
    for each in wanted:
        old = weapons(state).get(each.name) if isinstance(each, DefineWeapon) else None
        if old and (old.skill or old.magic or old.inflicts or old.reach):  # `weapon` changes only its keys
            commands.append(DefineWeapon(old.name, skill="", magic=False, inflicts="none", reach=False))
        if isinstance(each, SetTraits) and not GRITTY.of(state):
            commands += [SetOption({GRITTY.key: "on"}), each, SetOption({GRITTY.key: DEFAULT})]
        else:
            commands.append(each)
    return commands
