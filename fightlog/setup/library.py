"""The library: the GM's own combatants, encounters and house rules, for use in any fight.

It is an ordinary fight file in the data folder, so it has a history, undo and a safety copy. Combatants are
prepared in an encounter of their own, so that their hit dice stay unrolled.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from core.engine.state import State
from events.base import Command
from events.errors import Refusal
from events.setup.encounters import Discard, Encounter, Prepared
from events.setup.settings import SetOption
from events.storage.safety import data_folder
from events.storage.store import Store
from events.text import listed
from fightlog.commands.pipeline import apply
from fightlog.commands.transactions import transaction
from fightlog.language.naming.names import exactly, resolve
from fightlog.queries.board import open_timeline
from fightlog.readers.rosters.model import Roster
from fightlog.setup import definitions, prepared, saved_rules
from fightlog.setup.definitions import Definition, key_of
from fightlog.setup.templates import as_a_kind, left_behind, templates, with_what_it_knows
from replay.timeline.timeline import Timeline

_WORDS_FOR_THE_RULES = ("rules", "house-rules", "house rules", "options")
_SHELF = "(combatants)"
_EMPTY = "The library is empty. Save something with `fightlog library add FILE NAME`, or Save to library."


class Contents(Struct, frozen=True):
    path: str
    combatants: list[str]
    encounters: list[str]
    options: dict[str, str]  # those that are changed
    definitions: list[str]  # such as "weapon flail"


def path() -> Path:
    return Path(data_folder(), "library.fight")


def _require_one() -> None:
    if not path().exists():
        raise Refusal(_EMPTY)


class Library:
    """`Fight.setup().library`."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._rulebook = timeline, timeline.rulebook

    def contents(self) -> Contents:
        with self._read() as library:
            rules = saved_rules.of(library)
            return Contents(
                os.fspath(path()),
                [each.name for each in _loose(library)],
                list(_encounters(library.head().state)),
                next((each.settings for each in rules if isinstance(each, SetOption)), {}),
                list(dict.fromkeys(" ".join(key_of(each)) for each in rules if isinstance(each, Definition))),
            )

    def rules(self) -> list[Command]:
        """The commands that give a new fight the house rules."""
        _require_one()
        with self._read() as library:
            return saved_rules.of(library)

    def roster(self, encounter: str = "", *, kinds: bool = False) -> Roster:
        """One encounter, or all that it holds. With `kinds`, every kind of combatant, and no encounter."""
        with self._read() as library:
            state, loose = library.head().state, _loose(library)
        encounters = _encounters(state)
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
        everyone = templates(self._timeline)
        chosen = [each for name in names for each in _named(source, everyone, name)]
        chosen += [as_a_kind(everyone[source.named(name).name]) for name in combatants]
        chosen += [known[resolve(name, known, "encounter")] for name in encounters]
        if not (chosen := [*chosen, None] if rules else chosen):
            raise Refusal("Say what to save: a combatant, an encounter or the rules.")
        path().parent.mkdir(0o700, parents=True, exist_ok=True)
        with self._opened() as library, transaction(library, dry_run=False):
            return [line for each in chosen for line in self._save(library, source, each)]

    def remove(self, names: Sequence[str]) -> list[str]:
        """Take combatants or encounters out. The library's history keeps them."""
        _require_one()
        with self._opened() as library, transaction(library, dry_run=False):
            return [_remove(library, name) for name in names]

    @contextmanager
    def _opened(self) -> Iterator[Timeline]:
        own = Path(self._timeline.store.name)
        if own.exists() and path().exists() and own.samefile(path()):
            raise Refusal("This file is the library.")
        with Store.open(os.fspath(path()), create=True) as store:
            yield open_timeline(store, self._rulebook)

    @contextmanager
    def _read(self) -> Iterator[Timeline]:
        with Store.open(os.fspath(path())) if path().exists() else Store.in_memory() as store:
            yield open_timeline(store, self._rulebook)

    def _save(self, library: Timeline, source: State, what: Prepared | Encounter | None) -> list[str]:
        """Its entries are tied, so that one `undo` takes it back."""
        held, known = library.head().state, definitions.own(source)
        if what is None:
            commands, notes = saved_rules.saving(self._timeline, library)
            apply(library, commands, tied=True)
            return ["Saved the options, weapons, presets, abilities and tables to the library.", *notes]
        if isinstance(what, Encounter) and what.name.casefold() == _SHELF:
            raise Refusal(f"The library uses the name {_SHELF}. Call the encounter something else.")
        encounter = what if isinstance(what, Encounter) else Encounter(_SHELF, (what,))
        members = [with_what_it_knows(source, each) for each in encounter.members]
        used = (each for one in members for each in definitions.used_by(source, one, known))
        commands, notes = saved_rules.saving_beside(library, used)
        old = held.encounters.get(encounter.name.casefold())
        replaced = old.member(what.name) if old and isinstance(what, Prepared) else old
        if old and replaced:
            commands.append(Discard(old.name, replaced.name if isinstance(replaced, Prepared) else ""))
        commands += [*prepared.laying(encounter), *(prepared.addition(encounter, each) for each in members)]
        apply(library, commands, tied=True)
        notes += left_behind(source, what) if isinstance(what, Prepared) else []
        name = what.name if isinstance(what, Prepared) else f"the encounter {what.name}"
        return [f"Saved {name} to the library{', in place of the earlier one' if replaced else ''}.", *notes]


def _named(state: State, everyone: dict[str, Prepared], typed: str) -> list[Prepared | Encounter | None]:
    """None stands for the rules. Goblin finds Goblin1, or else a prepared Goblin, dice and all."""
    members: dict[str, dict[str, Prepared]] = {}
    for encounter in state.encounters.values():
        for each in encounter.members:
            members.setdefault(each.name, {})[encounter.name] = replace(each, count=None, together=False)
    kinds = {(kind := as_a_kind(each)).name: kind for each in reversed(everyone.values())}
    encounters = {each.name: each for each in state.encounters.values()}
    names = dict.fromkeys([*kinds, *members, *encounters, *everyone])
    if typed.lower() in _WORDS_FOR_THE_RULES and not exactly(typed, names):
        return [None]
    name = resolve(typed, names, "combatant or encounter")
    prepared_in = {} if name in everyone else members.get(name, {})
    one = next(iter(prepared_in.values()), None) or everyone.get(name) or kinds.get(name)
    if one and any(each.sheet != one.sheet for each in prepared_in.values()):
        raise Refusal(f"{name} is not the same in {listed(prepared_in)}. Save one of those encounters.")
    return [each for each in (one, encounters.get(name)) if each]


def _encounters(state: State) -> dict[str, Encounter]:
    return {each.name: each for key, each in state.encounters.items() if key != _SHELF}


def _loose(library: Timeline) -> list[Prepared]:
    """Those that were saved, and any whom the GM has put on the library's own board."""
    state, everyone = library.head().state, templates(library)
    shelf = state.encounters.get(_SHELF, Encounter(_SHELF))
    added = (everyone[who.name] for who in state.survivors() if not shelf.member(who.name))
    return [*shelf.members, *added]


def _remove(library: Timeline, typed: str) -> str:
    state = library.head().state
    shelf = state.encounters.get(_SHELF, Encounter(_SHELF))
    ways = {name: Discard(name) for name in _encounters(state)}
    ways |= {each.name: Discard(_SHELF, each.name) for each in shelf.members}
    apply(library, [ways[name := resolve(typed, ways, "saved combatant or encounter")]])
    return f"Took {name} out of the library."
