"""What a line is read against: the verbs, each one's arguments, and the fight's names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol, get_args

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from core.engine.book import Rulebook
from events.base import Command
from events.combat.abilities import Ability
from events.history import HISTORY_COMMANDS
from events.setup.encounters import Bring, Encounter
from events.setup.equipment import Weapon
from events.syntax import Syntax

SHORT_FORMS = {"a": "attack", "p": "parry", "n": "next", "u": "undo", "r": "resist"}
ALIASES = {**SHORT_FORMS, "board": "status", "?": "help"}
SLOT_PREFIX = "roll."
SKILL_PREFIX = "skill."
# What someone might type who is looking for `mark`.
WORDS_FOR_A_MARK = ("condition", "buff", "debuff", "poison", "bless", "curse", "regenerate", "tag")

# Lines that write nothing, each described as a command's docstring would.
QUERIES = {
    "status": "Show the board, now or right after an entry. `board` does the same. With `all`, it has those "
    "who died or left in earlier fights.\n\nstatus\nstatus 12\nstatus all",
    "log": "List the latest entries, with their numbers.\n\nlog\nlog 30",
    "why": "Explain an outcome, a figure, a mark or a character's wounds.\n\n"
    "why 23\nwhy 23-28\nwhy p12\nwhy Aldric.hp\nwhy Aldric.Blessed\nwhy Aldric",
    "replay": "Show a round, or the whole fight, step by step between its two boards. `as-played` gives it "
    "as it was before any correction, and `players` as they saw it.\n\n"
    "replay 2\nreplay 2 as-played\nreplay fight=1",
    "sheet": "Show all of a combatant's sheet, with the working.\n\nsheet Aldric",
    "encounters": "List the prepared encounters, or one of them.\n\nencounters\nencounters ford",
    "fights": "List the fights in this file, with who won and who fell.\n\nfights",
    "odds": "Work out the exact chances of an attack, without making it.\n\nodds attack Grub flank",
    "help": "List the usual verbs or all of them, explain one, or find those for any word.\n\n"
    "help all\nhelp attack\nhelp morale\nhelp options",
}


class Scene(Protocol):
    """What the language needs to know of a fight."""

    rulebook: Rulebook
    shows_history: bool  # or else `before` and `command` refuse, as they do for a player's seat

    def verbs(self) -> Mapping[str, type[Command]]:
        """Every command by its verb, but for those of modules that are off."""

    def names(self) -> Sequence[str]:
        """The combatants."""

    def weapons(self, *, handless: bool = False) -> Sequence[str]:
        """The weapons, built in or defined; or only those that need no hands."""

    def sides(self) -> Mapping[str, Sequence[str]]:
        """Each side, with its members."""

    def skills(self) -> Sequence[str]:
        """Those that some sheet gives, besides the combat skills."""

    def marks(self) -> Sequence[str]:
        """Those that somebody bears."""

    def presets(self) -> Sequence[str]:
        """Their names, built in or defined."""

    def abilities(self) -> Mapping[str, Ability | Weapon]:
        """What `use` and `knows=` can name: the abilities, and then the weapons and spells."""

    def encounters(self) -> Mapping[str, Encounter]:
        """Those that are prepared, by name."""

    def zones(self) -> Sequence[str]:
        """Those on the field."""

    def preparing(self, encounter: str) -> "Scene":
        """The scene with this encounter's zones too."""

    def having(self, arrivals: Sequence[Bring]) -> "Scene":
        """The scene once these have come on."""

    def require_entry(self, entry: int) -> int:
        """Refuse a number that the log has not reached."""

    def entry_of(self, passage: int) -> int:
        """The number, in this scene, of the players' passage."""

    def last_line(self) -> list[int]:
        """The entries of the latest line of play."""

    def require_step(self, entry: int) -> None:
        """Refuse a number that can't be challenged."""

    def is_dropped(self, entry: int) -> bool:
        """Whether a correction has dropped that step."""

    def before(self, entry: int) -> "Scene":
        """The scene just before an entry. Refuses a number that can't be corrected."""

    def command(self, entry: int) -> Command:
        """An entry's command as it now stands. Refuses a number that can't be corrected."""


class Argument(NamedTuple):
    key: str
    syntax: Syntax
    field: str
    group: str  # the command's field that holds this one, if it is in a group
    type: Any
    default: Any

    @property
    def required(self) -> bool:
        return self.default is NODEFAULT

    @property
    def is_flag(self) -> bool:
        return self.syntax.kind in ("flag", "reaction")

    @property
    def as_key(self) -> str:
        """How it begins when it is typed by its key: `pool=`, or just `shield`."""
        if self.syntax.kind == "skills":
            return SKILL_PREFIX
        return self.key if self.is_flag else f"{self.key}="

    @property
    def is_plural(self) -> bool:
        return self.syntax.kind in ("names", "choices", "abilities", "zones")

    def value_in(self, command: Command) -> Any:
        holder = getattr(command, self.group) if self.group else command
        return self.default if holder is None else getattr(holder, self.field)


class Grammar:
    def __init__(self, command: type[Command]) -> None:
        self.command = command
        self.verb = command.verb()
        self.groups: dict[str, type[Struct]] = {}
        self.arguments = {argument.key: argument for argument in self._declared(command)}
        every = self.arguments.values()
        self.settings = next((one for one in every if one.syntax.kind == "settings"), None)
        self.skills = next((one for one in every if one.syntax.kind == "skills"), None)
        self.removals = next((one for one in every if one.syntax.kind == "removals"), None)
        self.has_actor = "actor" in command.__struct_fields__
        self.positionals = [one for one in every if one.syntax.positional and one is not self.settings]
        self.keyed = [one for one in every if not one.syntax.positional]
        self.flags = {one.key: one for one in every if one.is_flag}
        # A list of names takes every bare word, or `rest 3` would pass for a roll of 3.
        # Beside a sheet's or a mark's keys, a bare number is more likely a key forgotten.
        is_plural = any(one.is_plural for one in self.positionals)
        self.takes_bare_dice = "roll" in self.arguments and not (is_plural or self.groups)

    def actor_in(self, command: Command) -> str:
        return getattr(command, "actor", "")

    def examples(self) -> list[str]:
        return described(self.command.__doc__)[1]

    def _declared(self, struct: type[Struct], group: str = "") -> Iterator[Argument]:
        for field in fields(struct):
            syntax = next((note for note in get_args(field.type) if isinstance(note, Syntax)), None)
            if syntax is None:
                continue
            annotated = get_args(field.type)[0]
            if syntax.kind == "group":
                self.groups[field.name] = (get_args(annotated) or [annotated])[0]
                yield from self._declared(self.groups[field.name], field.name)
                continue
            default = field.default if field.default_factory is NODEFAULT else field.default_factory()
            yield Argument(field.encode_name.replace("_", "-"), syntax, field.name, group, annotated, default)


@cache
def grammar_of(command: type[Command]) -> Grammar:
    return Grammar(command)


@cache
def commands(rulebook: Rulebook) -> Mapping[str, type[Command]]:
    """Every command, by its verb."""
    return {command.verb(): command for command in (*rulebook.verbs, *HISTORY_COMMANDS)}


def verb_of(rulebook: Rulebook, word: str) -> str:
    """The verb or query that a word is, or stands for; empty if it is neither."""
    verb = ALIASES.get(word, word)
    return verb if verb in QUERIES or verb in commands(rulebook) else ""


def described(docstring: str | None) -> tuple[str, list[str]]:
    """A docstring's prose, and the examples that make up its last paragraph."""
    *prose, last = re.split(r"\n\s*\n", (docstring or "").strip())
    examples = [line.strip() for line in last.splitlines()] if prose else []
    return " ".join(" ".join(prose or [last]).split()), examples
