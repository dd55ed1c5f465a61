"""Lines that are typed with one verb, and stand for a command of another."""

from contextlib import suppress
from difflib import get_close_matches

from events.base import Command
from events.combat.abilities import Ability, Use
from events.combat.activity import PACES, Move
from events.combat.attacks import Attack, Bombard
from events.conditions.marks import PlaceMark, RemoveMark
from events.errors import Refusal
from events.setup.combatants import Add, Edit
from events.setup.encounters import Discard, Premark, Revise
from events.setup.equipment import Weapon
from events.setup.field import LayZone, PutOnField
from fightlog.language.draft import Draft
from fightlog.language.grammar import Scene, grammar_of
from fightlog.language.naming.groups import name_or_group, together
from fightlog.language.naming.names import exactly, matching
from fightlog.language.tokens import Token
from fightlog.language.values import NUMBER, read_value

_FOR_THE_PREPARED: dict[type[Command], type[Command]] = {
    Edit: Revise,
    PlaceMark: Premark,
    RemoveMark: Discard,
}


def key_among(tokens: list[Token], key: str) -> Token | None:
    return next((token for token in tokens if (pair := token.pair()) and pair[0].lower() == key), None)


def draft_for(command: type[Command], tokens: list[Token], scene: Scene) -> tuple[Draft, list[Token]]:
    """The draft of what the line stands for, and the tokens that it has yet to take."""
    if command.verb() == "cast" and _names_a_spell(tokens):
        command = Use
    if found := _on_the_field(command, tokens, scene):
        return found
    if command in (Add, LayZone) and (key := key_among(tokens, "encounter")):  # whose zones the rest may name
        tokens = _with_first(key, tokens)
    if command is Use and (attack := _attack(tokens, scene)):
        return attack
    if (prepared := _FOR_THE_PREPARED.get(command)) and (key := key_among(tokens, "encounter")):
        if prepared is Premark and key_among(tokens, "from"):
            raise Refusal("A prepared mark has no source. Leave out `from=`.")
        return Draft(grammar_of(prepared), scene), _with_first(key, tokens)
    if prepared and command is not Edit and tokens and (encounter := _only_prepared(tokens[0].text, scene)):
        draft = Draft(grammar_of(prepared), scene)
        draft.values["encounter"] = encounter
        return draft, tokens
    return Draft(grammar_of(command), scene), tokens


def _with_first(key: Token, tokens: list[Token]) -> list[Token]:
    return [key, *(token for token in tokens if token is not key)]


def _names_a_spell(tokens: list[Token]) -> bool:
    """`cast 3` is a price in Willpower."""
    first = next((token for token in tokens if not token.pair()), None)
    return bool(first and first.text[:1].isalpha() and not key_among(tokens, "price"))


def _only_prepared(name: str, scene: Scene) -> str:
    """The encounter, if nobody here goes by that name and just one has such a kind."""
    with suppress(Refusal):
        name_or_group(name, scene)
        return ""
    found = [
        key for key, each in scene.encounters().items() if exactly(name, (kind.name for kind in each.members))
    ]
    return found[0] if len(found) == 1 else ""


def _attack(tokens: list[Token], scene: Scene) -> tuple[Draft, list[Token]] | None:
    """An ability that attacks, or a spell, is an attack like any other, with its defences and its odds."""
    draft, words = Draft(grammar_of(Attack), scene), [token for token in tokens if not token.pair()]
    if not words:
        return None
    name = read_value(grammar_of(Use).arguments["ability"], words[0], scene)
    if not ((what := scene.abilities().get(name)) and what.attack):
        return None
    aimed = [
        word for word in words[1:] if word.word not in draft.grammar.flags and not NUMBER.match(word.bare)
    ]
    if not aimed:
        raise Refusal(f"{name} is an attack. Say on whom, as in `use {name} NAME`.")
    targets = [name_or_group(word.text, scene) for word in aimed]
    draft.values["target"] = together(targets) if targets[1:] else targets[0]
    draft.values["ability" if isinstance(what, Ability) else "with"] = name
    if isinstance(what, Ability) and what.area and not any(word.word == "area" for word in words):
        draft.values["area"] = True
    return draft, [token for token in tokens if not any(token is each for each in (words[0], *aimed))]


def _on_the_field(
    command: type[Command], tokens: list[Token], scene: Scene
) -> tuple[Draft, list[Token]] | None:
    if command in (Attack, Use) and (zone := key_among(tokens, "zone")):
        return _bombardment(command, zone, tokens, scene)
    word = (
        tokens[0].word if command is Move and tokens and tokens[0].word not in grammar_of(Move).flags else ""
    )
    if word and not tokens[0].pair() and _is_nearest_a_zone(word, scene):
        draft = Draft(grammar_of(Move), scene)  # `move bridge`
        draft.values["to"] = read_value(draft.grammar.arguments["to"], tokens[0], scene)
        return draft, tokens[1:]
    if command is PutOnField:
        return _placing(tokens, scene)
    return None


def _is_nearest_a_zone(word: str, scene: Scene) -> bool:
    """Or else it is a pace. A misspelt one is refused with advice on whichever it is more like."""
    zones = scene.zones()
    return (
        bool(zones)
        and not matching(word, PACES)
        and bool(matching(word, zones) or not get_close_matches(word, PACES))
    )


def _bombardment(
    command: type[Command], zone: Token, tokens: list[Token], scene: Scene
) -> tuple[Draft, list[Token]]:
    """`attack zone=wall area with=blast`, or `use fireball zone=wall`."""
    draft, rest = Draft(grammar_of(Bombard), scene), [token for token in tokens if token.word != "area"]
    if command is Attack and len(rest) == len(tokens) and not key_among(tokens, "ability"):
        raise Refusal(
            "`zone=` is for an attack on all who are there, so it needs `area`. "
            "To go there and strike, give a `pace=`."
        )
    if command is Use and not rest[0].pair():
        name = read_value(grammar_of(Use).arguments["ability"], rest.pop(0), scene)
        draft.values["with" if isinstance(scene.abilities().get(name), Weapon) else "ability"] = name
    return draft, _with_first(zone, rest)


def _placing(tokens: list[Token], scene: Scene) -> tuple[Draft, list[Token]]:
    """The last word is the zone, though it may begin somebody's name too."""
    draft = Draft(grammar_of(PutOnField), scene)
    if len(tokens) < 2 or any(token.pair() or token.word in draft.grammar.flags for token in tokens):
        return draft, tokens
    if exactly(tokens[-1].text, scene.names()) and not matching(tokens[-1].text, scene.zones()):
        return draft, tokens  # the zone has been forgotten
    draft.values["zone"] = read_value(draft.grammar.arguments["zone"], tokens[-1], scene)
    return draft, tokens[:-1]
