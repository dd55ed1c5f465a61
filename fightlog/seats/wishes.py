"""What a seat may only ask for, besides actions: the list for its phone, and any request in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from core.engine.book import Rulebook
from core.engine.dice import Dice
from core.engine.state import Combatant, State
from core.modules.gritty.character.willpower import Breather
from core.modules.gritty.luck import Luck, Motive
from core.modules.gritty.sheets import luck_of, motives
from events.base import Command
from events.combat.turns import Join, Leave, Next
from events.conditions.health import Fate
from events.errors import Refusal
from events.setup.settings import Note
from events.text import sentence
from fightlog.language.forms.fields import label_of, values_of
from fightlog.language.forms.model import ACTOR, Value
from fightlog.language.grammar import commands, grammar_of


class Wishable(NamedTuple):
    words: str  # that follow "asks to"
    keys: tuple[str, ...]


# Each is the GM's word, and is only for the seat's own character.
ASKED_VERBS = {
    "fate": Wishable("spend a Fate point", ("name",)),
    "luck": Wishable("test Luck", ("name", "retry", "roll")),
    "motive": Wishable("act on a motivation", ("name", "which", "refused")),
    "breather": Wishable("take a breather", ("names",)),
    "leave": Wishable("leave the fight", ("names",)),
    "join": Wishable("rejoin the fight", ("name",)),
    "heal": Wishable("be healed", ("name", "amount", "wounds", "magic", "roll")),
    "clear": Wishable("be rid of a condition", ("name", "what", "injury")),
    "mark": Wishable("gain a mark", ("name", "mark", "rounds")),
    "unmark": Wishable("lose a mark", ("name", "mark", "stacks")),
    "wear": Wishable("change armour", ("name", "pieces")),
    "roll": Wishable("roll some dice", ("dice", "purpose", "roll", "public")),
    "note": Wishable("do something else", ("text", "public")),
}
_NEED_A_FORM = ("heal", "clear", "mark", "unmark", "wear", "roll", "note")
_UNSAID = (ACTOR, "force", "public")


class Wish(Struct, frozen=True):
    """Something that the player could ask for now."""

    label: str
    verb: str
    values: dict[str, Value]
    is_whole: bool  # it has nothing to fill in
    moment: str = ""  # why this is the time for it, if it is
    takes_a_roll: bool = False


def wishes_of(rulebook: Rulebook, world: State, who: Combatant) -> list[Wish]:
    def is_possible(command: Command) -> bool:
        try:
            rulebook.decide(world, command, Dice(command, seed=""))
        except Refusal:
            return False
        return True

    whole = [
        Wish(_label(each, who.name), each.verb(), values_of(each), True, moment, isinstance(each, Luck))
        for each, moment in _at_one_tap(world, who)
        if is_possible(each)
    ]
    in_play = (verb for verb in _NEED_A_FORM if rulebook.verbs[commands(rulebook)[verb]].is_in_play(world))
    return whole + [
        Wish(_capital(ASKED_VERBS[verb].words), verb, {"name": who.name}, False)
        for verb in in_play
        if who.alive or verb == "note"
    ]


def _at_one_tap(world: State, who: Combatant) -> Iterator[tuple[Command, str]]:
    name = who.name
    if who.sheet.fate and (who.dying or not who.alive):
        state = "dying" if who.alive else "dead"
        yield (
            Fate(name),
            f"You are {state}. You have {who.sheet.fate} Fate, and a point lets you live, at 0 hit points.",
        )
    if luck := luck_of(who):
        yield Luck(name, retry=True), f"You failed a check. You have {luck} Luck, and a test costs a point."
        yield Luck(name), ""
    for which in motives(who):
        yield Motive(name, which), ""
    if world.round and who.alive:
        yield Join(name) if who.left else Leave((name,)), ""
    if not world.round:
        yield Breather((name,)), ""


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]


def _label(command: Command, name: str) -> str:
    return _capital(_words(command, name))


def in_words(lines: Sequence[Command], name: str, overridden: Sequence[str] = ()) -> str:
    """What follows "asks", up to its full stop. `overridden` is whatever the rules have against it."""
    asked = sentence("to " + ", and to ".join(_words(each, name) for each in lines))
    return " ".join([asked, "The rules are against it:", *overridden] if overridden else [asked])


def _words(command: Command, name: str) -> str:
    if isinstance(command, Note):
        return f"do this: “{command.text.removeprefix(f'{name}: ')}”"
    if isinstance(command, Motive):
        return (
            "refuse a vice" if command.refused else f"win back Luck, for a risk taken for a {command.which}"
        )
    grammar, wishable = grammar_of(type(command)), ASKED_VERBS.get(command.verb())
    given = {key: _plainly(value) for key, value in values_of(command).items() if key not in _UNSAID}
    objects = [given.pop(each.key) for each in grammar.positionals if each.key in given]
    details = [key if value == "on" else f"{label_of(key).lower()} {value}" for key, value in given.items()]
    if isinstance(command, Luck) and command.retry:
        words, details = "try Luck on the failed check", details[1:]
    elif wishable:
        words, details = wishable.words, [*(each for each in objects if each != name), *details]
    else:
        words = "end the turn" if isinstance(command, Next) else " ".join([grammar.verb, *objects])
    return f"{words} ({', '.join(details)})" if details else words


def _plainly(value: Value) -> str:
    return value if isinstance(value, str) else ", ".join(value)
