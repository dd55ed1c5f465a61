"""The library: the GM's own combatants, encounters and house rules, for use in any fight.

It is an ordinary fight file in the data folder, so it has a history, undo and a safety copy. Combatants are
prepared in an encounter of their own, so that their hit dice stay unrolled.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.basics.figures import sheet_as_armed
from core.basics.options import SEED
from core.basics.weapons import weapons
from core.engine.book import Rulebook
from core.engine.options import DEFAULT, Option
from core.engine.state import Combatant, State
from core.modules.gritty.module import GRITTY
from core.modules.gritty.traits import SetTraits
from core.rules.abilities import knowledge
from events.base import Command
from events.errors import Refusal
from events.setup.combatants import Carried
from events.setup.encounters import Discard, Encounter, Prepared
from events.setup.equipment import DefineWeapon
from events.setup.settings import SetOption
from events.storage.safety import data_folder
from events.storage.store import Store
from events.text import a_few
from fightlog.commands.pipeline import apply
from fightlog.commands.transactions import transaction
from fightlog.language.naming.names import exactly, resolve
from fightlog.queries.board import open_timeline
from fightlog.readers.rosters.model import Roster
from fightlog.setup import definitions, prepared
from fightlog.setup.definitions import Definition
from replay.timeline.timeline import Timeline

_WORDS_FOR_THE_RULES = ("rules", "house-rules", "house rules", "options")
_SHELF = "(combatants)"
_DIGITS = "0123456789"
_EMPTY = "The library is empty. Save something with `fightlog library add FILE NAME`, or Save to library."


class Contents(Struct, frozen=True):
    path: str
    combatants: list[str]
    encounters: list[str]
    options: dict[str, str]  # those that are changed
    definitions: list[str]  # such as "weapon flail"


def path() -> Path:
    return Path(data_folder(), "library.fight")


def existing_path() -> str:
    if not path().exists():
        raise Refusal(_EMPTY)
    return os.fspath(path())


class Library:
    """`Fight.setup().library`."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._rulebook = timeline, timeline.rulebook

    def contents(self) -> Contents:
        state = self._state()
        changed = (each for each in self._rulebook.options.values() if each.is_changed(state))
        return Contents(
            os.fspath(path()),
            [each.name for each in _loose(self._rulebook, state)],
            [each.name for each in _encounters(state).values()],
            {each.key: each.text(state) for each in changed},
            [" ".join(key) for key in definitions.own(state)],
        )

    def roster(self, encounter: str = "", *, kinds: bool = False) -> Roster:
        """One encounter, or all that it holds. With `kinds`, every kind of combatant, and no encounter."""
        state = self._state()
        loose, encounters = _loose(self._rulebook, state), _encounters(state)
        if not (loose or encounters):
            raise Refusal(_EMPTY)
        if kinds:
            members = [*loose, *(member for each in encounters.values() for member in each.members)]
            firsts = {each.name.casefold(): each for each in reversed(members)}
            singly = (replace(each, count=None, together=False) for each in firsts.values())
            chosen = [Encounter("", tuple(sorted(singly, key=lambda each: each.name.casefold())))]
        elif encounter:
            chosen = [encounters[resolve(encounter, encounters, "saved encounter")]]
        else:
            chosen = [Encounter("", tuple(loose)), *encounters.values()]
        return Roster("The library", "combatants and encounters", prepared.as_rows(state, chosen))

    def add(
        self,
        names: Sequence[str] = (),
        *,
        combatants: Sequence[str] = (),
        encounters: Sequence[str] = (),
        rules: bool = False,
    ) -> list[str]:
        """Save these of this fight's, all or nothing, and say what was done. Each replaces any of its name.

        `names` are as typed, and may be of any kind. Among `combatants`, Goblin3 is saved as Goblin.
        """
        source = self._timeline.head().state
        known = {each.name: each for each in source.encounters.values()}
        chosen = [self._named(source, name) for name in names]
        chosen += [_as_a_kind(_template(self._rulebook, source, source.named(name))) for name in combatants]
        chosen += [known[resolve(name, known, "encounter")] for name in encounters]
        if not (chosen := [*chosen, None] if rules else chosen):
            raise Refusal("Say what to save: a combatant, an encounter or the rules.")
        path().parent.mkdir(0o700, parents=True, exist_ok=True)
        with self._opened() as library, transaction(library, dry_run=False):
            return [line for each in chosen for line in self._save(library, source, each)]

    def remove(self, names: Sequence[str]) -> list[str]:
        """Take combatants or encounters out. The library's history keeps them."""
        existing_path()
        with self._opened() as library, transaction(library, dry_run=False):
            return [_remove(library, name) for name in names]

    @contextmanager
    def _opened(self) -> Iterator[Timeline]:
        own = Path(self._timeline.store.name)
        if own.exists() and path().exists() and own.samefile(path()):
            raise Refusal("This file is the library.")
        with closing(Store.open(os.fspath(path()), create=True)) as store:
            yield open_timeline(store, self._rulebook)

    def _state(self) -> State:
        if not path().exists():
            return State()
        with closing(Store.open(os.fspath(path()), create=False)) as store:
            return open_timeline(store, self._rulebook).head().state

    def _named(self, state: State, typed: str) -> Prepared | Encounter | None:
        """None stands for the rules. Goblin finds Goblin1, or else a prepared Goblin, dice and all."""
        found: dict[str, Prepared | Encounter] = {}
        everyone = [_template(self._rulebook, state, who) for who in state.combatants.values()]
        found |= {(kind := _as_a_kind(each)).name: kind for each in reversed(everyone)}
        members = (member for each in state.encounters.values() for member in each.members)
        found |= {each.name: replace(each, count=None, together=False) for each in members}
        found |= {each.name: each for each in state.encounters.values()}
        found |= {each.name: each for each in everyone}
        if typed.lower() in _WORDS_FOR_THE_RULES and not exactly(typed, found):
            return None
        return found[resolve(typed, found, "combatant or encounter")]

    def _save(self, library: Timeline, source: State, what: Prepared | Encounter | None) -> list[str]:
        """Its entries are tied, so that one `undo` takes it back."""
        held, known = library.head().state, definitions.own(source)
        if what is None:
            commands, notes = _defining(held, known.values())
            # The options come last, since defining traits switches their module on and off.
            apply(library, [*commands, *self._options_of(source, held)], tied=True)
            return ["Saved the options, weapons, presets, abilities and tables to the library.", *notes]
        encounter = what if isinstance(what, Encounter) else Encounter(_SHELF, (what,))
        members = [_with_what_it_knows(source, each) for each in encounter.members]
        used = (each for one in members for each in definitions.used_by(source, one, known))
        commands, notes = _defining(held, used)
        old = held.encounters.get(encounter.name.casefold())
        replaced = old.member(what.name) if old and isinstance(what, Prepared) else old
        if old and replaced:
            commands.append(Discard(old.name, replaced.name if isinstance(replaced, Prepared) else ""))
        commands += [*prepared.laying(encounter), *(prepared.addition(encounter, each) for each in members)]
        apply(library, commands, tied=True)
        notes += _left_behind(source, what) if isinstance(what, Prepared) else []
        return [
            f"Saved {what.name} to the library{', in place of the earlier one' if replaced else ''}.",
            *notes,
        ]

    def _options_of(self, source: State, held: State) -> list[SetOption]:
        """All in one line, since each alone might contradict the library's. The seed stays behind."""

        def typed(option: Option[Any], state: State) -> str:
            return option.text(state) if option.is_changed(state) else option.default and DEFAULT

        options = (each for each in self._rulebook.options.values() if each is not SEED)
        wanted = {
            each.key: typed(each, source) for each in options if typed(each, source) != typed(each, held)
        }
        return [SetOption(wanted)] if wanted else []


def _encounters(state: State) -> dict[str, Encounter]:
    return {each.name: each for key, each in state.encounters.items() if key != _SHELF}


def _loose(rulebook: Rulebook, state: State) -> list[Prepared]:
    """Those that were saved, and any whom the GM has put on the library's own board."""
    shelf = state.encounters.get(_SHELF, Encounter(_SHELF))
    added = (_template(rulebook, state, who) for who in state.survivors() if not shelf.member(who.name))
    return [*shelf.members, *added]


def _template(rulebook: Rulebook, state: State, who: Combatant) -> Prepared:
    """Unhurt, with its lasting marks and whatever a module has added to its sheet."""
    whole = rulebook.carried(who)
    own = {key: kept for key, kept in whole.rule_state.items() if rulebook.states[key].is_sheet}
    carried = Carried(rule_state=own, marks=tuple(each for each in whole.marks if not each.days))
    return Prepared(who.name, sheet_as_armed(state, who), carried=None if carried == Carried() else carried)


def _left_behind(state: State, saved: Prepared) -> list[str]:
    """A note of the marks that it has on the board, and not in the library."""
    alike = (who for who in state.combatants.values() if who.name.rstrip(_DIGITS).rstrip() == saved.name)
    who = state.combatants.get(saved.name) or next(alike, None)
    kept = [each.name for each in saved.carried.marks] if saved.carried else []
    passing = [each.name for each in who.marks if each.name not in kept] if who else []
    return [f"Only `lasting` marks are saved, so not {a_few(passing)}."] if passing else []


def _as_a_kind(one: Prepared) -> Prepared:
    """Without the number that tells it from others of its kind."""
    if not (kind := one.name.rstrip(_DIGITS).rstrip()) or kind == one.name:
        return one
    alias = one.sheet.alias and (one.sheet.alias.rstrip(_DIGITS).rstrip() or one.sheet.alias)
    return replace(one, name=kind, sheet=replace(one.sheet, alias=alias))


def _with_what_it_knows(state: State, one: Prepared) -> Prepared:
    """Spells that it knows by its skill alone are listed, or it would learn every other's in the library."""
    if one.sheet.knows is not None or not (known := knowledge.known(state, one.sheet)):
        return one
    return replace(one, sheet=replace(one.sheet, knows=tuple(each.name for each in known)))


def _defining(state: State, wanted: Iterable[Definition]) -> tuple[list[Command], list[str]]:
    """What gives the library these in place of its own, and a note of each that it changes."""
    held, commands, changed = definitions.own(state), list[Command](), []
    for key, each in {definitions.key_of(each): each for each in wanted}.items():
        if held.get(key) == each:
            continue
        changed += [" ".join(key)] if key in held else []
        if isinstance(each, DefineWeapon) and each.name in weapons(state):  # `weapon` changes only its keys
            commands.append(DefineWeapon(each.name, skill="", magic=False, inflicts="none", reach=False))
        if isinstance(each, SetTraits) and not GRITTY.of(state):
            commands += [SetOption({GRITTY.key: "on"}), each, SetOption({GRITTY.key: DEFAULT})]
        else:
            commands.append(each)
    return commands, [f"The library's {each} is now this fight's, for all who use it." for each in changed]


def _remove(library: Timeline, typed: str) -> str:
    state = library.head().state
    shelf = state.encounters.get(_SHELF, Encounter(_SHELF))
    ways = {name: Discard(name) for name in _encounters(state)}
    ways |= {each.name: Discard(_SHELF, each.name) for each in shelf.members}
    apply(library, [ways[name := resolve(typed, ways, "saved combatant or encounter")]])
    return f"Took {name} out of the library."
