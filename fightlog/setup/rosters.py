"""Adding combatants from a roster, or from the encounters of another fight."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct
from msgspec.structs import replace

from core.basics.conversion import WOUND_HP
from core.basics.weapons import weapons
from core.engine.book import Rulebook
from core.engine.dice import Dice
from core.engine.state import State
from core.modules.gritty.module import GRITTY
from core.modules.gritty.traits import SetTraits
from core.rules.abilities import knowledge
from core.rules.field.zones import zones_of
from core.rules.setup.combatants import first_free
from events.base import Command
from events.combat.abilities import DefineAbility
from events.conditions.marks import DefinePreset
from events.errors import FileProblem, Refusal
from events.setup.combatants import Add, CombatantAdded, Sheet
from events.setup.equipment import DefineWeapon, LoadTable
from events.setup.field import LayZone
from events.storage.keeper import reporting
from events.storage.store import Store
from events.text import encodable, printable, quote_input, suggestion
from fightlog.commands.pipeline import apply
from fightlog.commands.transactions import require_seen, transaction
from fightlog.language.limits import require_few_dice
from fightlog.language.naming.encounters import encounter_called
from fightlog.language.naming.names import matching
from fightlog.language.naming.newcomers import is_one_more, refuse_look_alikes
from fightlog.language.writer import write
from fightlog.queries.board import current_scene, open_timeline
from fightlog.readers.formats.files import DATABASE_START, check_size
from fightlog.readers.formats.text import as_utf8
from fightlog.readers.rosters.model import Roster, RosterCombatant, check_label
from fightlog.readers.rosters.reader import read_roster
from fightlog.readers.rosters.selection import add_command, select_combatants, unhurt
from fightlog.readers.rosters.spells import missing_spells, with_knowledge
from fightlog.readers.rosters.talents import with_presets
from fightlog.results import Reply
from fightlog.setup import definitions
from fightlog.setup.definitions import Definition, Key, is_everyones, key_of
from fightlog.setup.prepared import as_rows
from projections.board.status import CombatantStatus, status_of
from replay.timeline.timeline import Timeline


class RosterPreview(Struct, frozen=True):
    """A roster's combatant, and its figures under this fight's options and weapons."""

    combatant: RosterCombatant
    figures: CombatantStatus


class Rosters:
    """`Fight.setup().rosters`."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline

    def read(self, data: bytes, source: str, encoding: str = "") -> Roster:
        """Read a roster in any format, or a fight's encounters, and add nobody yet.

        Messages call the file `source`. Without an `encoding`, that is told from the text.
        """
        scene, source = current_scene(self._timeline), printable(encodable(source))
        if data.startswith(DATABASE_START):
            return _of_another_fight(self._timeline.rulebook, data, source)
        return read_roster(as_utf8(data, source, encoding), source, scene.weapons(), WOUND_HP.of(scene.state))

    def of_encounters(self, name: str = "") -> Roster:
        """One of this file's encounters, or else all of them, for another fight to add."""
        return _encounters(self._timeline, self._timeline.store.name, name)

    def preview(
        self, combatants: Iterable[RosterCombatant], *, talents: bool = False, fresh: bool = False
    ) -> list[RosterPreview]:
        """The figures that a roster's combatants would have in this fight. Hit dice get a sample roll."""
        rulebook, state = self._timeline.rulebook, self._timeline.head().state
        combatants = map(unhurt, combatants) if fresh else combatants
        fitted, weapons_brought = _fitted(rulebook, state, combatants, talents=talents)
        for command in (*_lacking(state, fitted, DefinePreset), *weapons_brought):
            state = rulebook.decide(state, command, Dice(command, "")).state
        return [_preview(rulebook, state, each, each.sheet) for each in fitted]

    def add(
        self,
        rosters: Sequence[Roster],
        picks: Sequence[str] = (),
        *,
        side: str = "",
        hidden: bool = False,
        fresh: bool = False,
        talents: bool = False,
        encounter: str = "",
        dry_run: bool = False,
        seen: int | None = None,
        as_mobs: bool = False,
    ) -> list[tuple[Reply, RosterPreview]]:
        """Add everyone in the rosters, or those picked as NAME or NAME:COUNT, all or nothing.

        `side` and `hidden` override the rosters, and `fresh` leaves out the wounds that they record.
        With `talents`, talents and traits take their presets' figures. Spells that the fight lacks are
        defined in further entries. With `encounter`, they are only prepared. With `as_mobs`, those of
        a kind share their initiative, and one more of a kind that is there already is numbered on.
        """
        combatants = select_combatants(rosters, picks, side=side, hidden=hidden, fresh=fresh)
        with transaction(self._timeline, dry_run=dry_run):
            head = self._timeline.head()
            require_seen(self._timeline, seen)
            fitted, spells = _fitted(self._timeline.rulebook, head.state, combatants, talents=talents)
            additions = [_addition(head.state, each, encounter, as_mobs) for each in fitted]
            refuse_look_alikes(
                (name for each in additions for name in each.newcomers()), head.state.combatants
            )
            for addition in additions:
                require_few_dice(addition)
            # A spell in nobody's hand comes last, so that the rows' entries are numbered without a gap.
            held = [each for each in spells if any(row.sheet.weapon == each.name for row in fitted)]
            first = [
                *_lacking(head.state, fitted, DefinePreset),
                *_lacking(head.state, fitted, LayZone),
                *held,
            ]
            commands = [*first, *additions, *(each for each in spells if each not in held)]
            commands += _lacking(head.state, fitted, LoadTable, SetTraits, DefineAbility)
            replies = apply(self._timeline, commands, tied=True)[len(first) :]
            return [
                (
                    replace(reply, written=not dry_run),
                    _preview(
                        self._timeline.rulebook,
                        self._timeline.head().state,
                        each,
                        _as_rolled(reply) or each.sheet,
                    ),
                )
                for reply, each in zip(replies, fitted, strict=False)
            ]


def _encounters(timeline: Timeline, source: str, name: str = "") -> Roster:
    known = current_scene(timeline).encounters()
    if not known:
        advice = "Prepare one there, or save its combatants to the library. `fightlog carry` takes its party."
        raise Refusal(f"{source} is a fight with no prepared encounter. {advice}")
    if name and not matching(name, known):
        raise Refusal(f"{source} has no encounter {quote_input(name)}. {suggestion(name, known)}")
    chosen = [encounter_called(name, known)] if name else known.values()
    return Roster(source, "a fight's encounters", as_rows(timeline.head().state, chosen))


def _of_another_fight(rulebook: Rulebook, data: bytes, source: str) -> Roster:
    """What is wrong with that file is a refusal, so that it isn't taken for trouble with this fight's own."""
    check_size(data, source)
    with TemporaryDirectory() as folder, reporting(None):
        (copy := Path(folder, "roster.fight")).write_bytes(data)
        try:
            with Store.open(str(copy)) as store:
                return _encounters(open_timeline(store, rulebook), source)
        except FileProblem as problem:
            raise Refusal(
                str(problem).replace(str(copy), source).replace("The fight is", f"{source} is")
            ) from None


def _lacking(state: State, combatants: Iterable[RosterCombatant], *kinds: type[Command]) -> list[Command]:
    """Their definitions of these kinds. One that the fight has already stays as it is."""
    here = definitions.own(state)

    def is_lacking(each: Command) -> bool:
        if isinstance(each, LayZone):
            return each.name not in zones_of(state, each.encounter)
        return isinstance(each, Definition) and key_of(each) not in here and not _is_idle(state, each)

    wanted = {id(each): each for who in combatants for each in who.definitions if isinstance(each, kinds)}
    return list({write(each): each for each in wanted.values() if is_lacking(each)}.values())


def _is_idle(state: State, definition: Definition) -> bool:
    """Whether it is for a weapon that the fight has its own of, or for a module that is off."""
    kind, name = key_of(definition)
    is_off = isinstance(definition, SetTraits) and not GRITTY.of(state)
    return is_off or (kind.endswith(" for") and name in weapons(state))


def _differences(
    rulebook: Rulebook, state: State, here: Mapping[Key, Definition], who: RosterCombatant
) -> Iterator[str]:
    """Notes of what it can't bring to this fight, what counts for nothing here, and what it changes."""
    brought = {key_of(each): each for each in who.definitions if isinstance(each, Definition)}
    for (kind, name), each in brought.items():
        if here[kind, name] != each if (kind, name) in here else _is_idle(state, each):
            yield f"its {kind} {quote_input(name)} is left out, as this fight's rules differ"
    kept = who.prepared.carried.rule_state if who.prepared and who.prepared.carried else {}
    for switch, rules, _ in rulebook.modules:
        if not switch.of(state) and any(each.key in kept for rule in rules for each in rule.states):
            yield f"its {switch.key} sheet counts only while the option {switch.key} is on"
    for kind, name in brought:
        if (kind, name) not in here and is_everyones((kind, name)):
            yield f"its {kind} {quote_input(name)} takes the place of ours, for everyone"


def _fitted(
    rulebook: Rulebook, state: State, combatants: Iterable[RosterCombatant], *, talents: bool
) -> tuple[list[RosterCombatant], list[DefineWeapon]]:
    """The combatants under this fight's presets, and the spells of theirs that it lacks."""
    defined = {*knowledge.abilities(state), *weapons(state)}
    marked = [with_knowledge(with_presets(each, state, talents=talents), defined) for each in combatants]
    here = definitions.own(state)
    noted = [replace(who, notes=(*who.notes, *_differences(rulebook, state, here, who))) for who in marked]
    return missing_spells(noted, weapons(state))


def _preview(rulebook: Rulebook, state: State, combatant: RosterCombatant, sheet: Sheet) -> RosterPreview:
    # It is added to a fight with nobody in it, so that a name already in use is no obstacle.
    empty = replace(state, combatants={}, round=0, active="", order=(), next_order=())
    command = replace(add_command(combatant), sheet=sheet, count=None, together=False, encounter="", zone="")
    after = rulebook.decide(empty, command, Dice(command, "")).state
    return RosterPreview(combatant, status_of(rulebook, after, after.combatants[combatant.name]))


def _as_rolled(reply: Reply) -> Sheet | None:
    """The sheet of the first whom an entry added."""
    return next((event.sheet for event in reply.events if isinstance(event, CombatantAdded)), None)


def _addition(state: State, combatant: RosterCombatant, encounter: str, as_mobs: bool) -> Add:
    """A group is numbered on from those already there: after Rat1 and Rat2 comes Rat3."""
    command = add_command(combatant)
    if as_mobs and command.count and not command.encounter:  # another fight's encounter stays as it was made
        command = replace(command, together=True)
    elif as_mobs and not (command.encounter or encounter) and is_one_more(command.name, state.combatants):
        command = replace(command, count=1)
    if command.encounter or encounter:
        return replace(command, encounter=command.encounter or check_label(encounter, "The encounter's name"))
    return replace(command, first=first_free(state.combatants, command.name)) if command.count else command
